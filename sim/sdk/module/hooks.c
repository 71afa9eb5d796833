#include "module/hooks.h"

#include "module/sanitizer.h"

struct module_hooks module_hooks;

#ifdef __SANITIZE_ADDRESS__
#include <dlfcn.h>

/* The module is loaded afresh for each run, but the runtime can start only once. */
__attribute__((constructor)) static void keep_runtime(void)
{
    Dl_info runtime;
    if (dladdr((void *)__asan_describe_address, &runtime) != 0) {
        dlopen(runtime.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    }
}
#endif
