/* The chips tell time by the processor's cycles since power-on. */
#ifndef SIM_HARDWARE_C64_CLOCK_H
#define SIM_HARDWARE_C64_CLOCK_H

#include <stdint.h>

#define CLOCK_NEVER (UINT64_MAX / 4) /* leaves room to add to it */

static inline uint64_t clock_min(uint64_t one, uint64_t other)
{
    return one < other ? one : other;
}

#endif
