#include "module/hooks.h"

#include "module/sanitizer.h"

struct module_hooks module_hooks;

/* These let a twin64 that was built without AddressSanitizer load a module that was built with it.
 */
#ifdef __SANITIZE_ADDRESS__
#include <dlfcn.h>

/* A game has no heap, so the runtime need not come before the C library. */
__attribute__((visibility("default"))) const char *__asan_default_options(void)
{
    return "verify_asan_link_order=0:detect_leaks=0";
}

/* The module is loaded afresh for each run, but the runtime can start only once. */
__attribute__((constructor)) static void keep_runtime(void)
{
    Dl_info runtime;
    if (dladdr((void *)__asan_describe_address, &runtime) != 0) {
        dlopen(runtime.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    }
}
#endif
