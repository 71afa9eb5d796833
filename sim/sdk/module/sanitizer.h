/* Defines __SANITIZE_ADDRESS__ for clang too, and then declares AddressSanitizer's calls. */
#ifndef SIM_SDK_MODULE_SANITIZER_H
#define SIM_SDK_MODULE_SANITIZER_H

#if !defined(__SANITIZE_ADDRESS__) && defined(__has_feature)
#if __has_feature(address_sanitizer)
#define __SANITIZE_ADDRESS__
#endif
#endif

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

#endif
