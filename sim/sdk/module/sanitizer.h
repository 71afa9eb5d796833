/*
 * Lets a twin64 that was built without AddressSanitizer load a module that was built with it. Only
 * module.c includes this.
 */
#ifndef SIM_SDK_MODULE_SANITIZER_H
#define SIM_SDK_MODULE_SANITIZER_H

#if !defined(__SANITIZE_ADDRESS__) && defined(__has_feature)
#if __has_feature(address_sanitizer)
#define __SANITIZE_ADDRESS__
#endif
#endif

#ifdef __SANITIZE_ADDRESS__
#include <dlfcn.h>

#include <sanitizer/asan_interface.h>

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

#endif
