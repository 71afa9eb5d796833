/* Gives a process whose game has crashed or hung the chance to say so, and then ends it. */
#ifndef SIM_VIEW_GUARD_H
#define SIM_VIEW_GUARD_H

#include <stdatomic.h>

#define GUARD_FRAME_SECONDS 2

/*
 * `last_words` is told what befell the game, as in "crashes: ...". From now on Ctrl-C and its like
 * are left to the parent.
 */
void guard_start(void (*last_words)(const char *what));

extern atomic_uint guard_allowance;

/*
 * Says that work goes on, and that the next piece may take so long. It is processor time, so a busy
 * machine, a slow disk or a debugger's stop is never taken for a hang.
 */
static inline void guard_allow(unsigned seconds)
{
    atomic_store_explicit(&guard_allowance, seconds, memory_order_relaxed);
}

#endif
