#include_next <stdlib.h>

#if defined(TWIN64_TRACED) && !defined(SIM_SDK_MODULE_LIBC_STDLIB_H)
#define SIM_SDK_MODULE_LIBC_STDLIB_H

#include "checked.h"

void twin64_qsort(void *items, size_t count, size_t size,
                  int (*compare)(const void *one, const void *other));

#define qsort twin64_qsort
#define atoi(...) TWIN64_READS(atoi, __VA_ARGS__)
#define atol(...) TWIN64_READS(atol, __VA_ARGS__)
#define strtol(...) TWIN64_WRITES(strtol, __VA_ARGS__)
#define strtoul(...) TWIN64_WRITES(strtoul, __VA_ARGS__)

#endif
