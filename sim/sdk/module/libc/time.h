#include_next <time.h>

#if defined(TWIN64_TRACED) && !defined(SIM_SDK_MODULE_LIBC_TIME_H)
#define SIM_SDK_MODULE_LIBC_TIME_H

#include "checked.h"

#define clock() TWIN64_READS(clock, )
#define time(...) TWIN64_READS(time, __VA_ARGS__)

#endif
