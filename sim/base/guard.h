/*
 * Lets twin64 outlive a game's code that crashes or never returns, at a few stores a call.
 *
 *     guard_arm();
 *     if (GUARD_LANDING() != 0) {
 *         return guard_explain(error);
 *     }
 *     guard_enter();
 *     game_code();
 *     guard_leave();
 *
 * Only the thread that first arms it may use it. The code that failed must be loaded afresh.
 */
#ifndef SIM_BASE_GUARD_H
#define SIM_BASE_GUARD_H

#include <setjmp.h>
#include <stdatomic.h>

#include "base/error.h"

#define GUARD_PATIENCE 2000 /* milliseconds of the processor's time that one call may take */

enum guard_phase {
    GUARD_OUTSIDE,
    GUARD_INSIDE,
    GUARD_LINGERS /* inside the same call as when the watchdog last looked */
};

extern atomic_int guard_phase;

/* The compiler's own jump costs less, and unlike Windows' it does not unwind a broken stack. */
#ifdef __x86_64__
typedef void *guard_place[5];
#define GUARD_LANDING() __builtin_setjmp(guard_landing)
#define GUARD_LAND() __builtin_longjmp(guard_landing, 1)
#else
typedef sigjmp_buf guard_place;
#define GUARD_LANDING() sigsetjmp(guard_landing, 0)
#define GUARD_LAND() siglongjmp(guard_landing, 1)
#endif

extern guard_place guard_landing;

void guard_arm(void);
void guard_set_patience(int milliseconds);

static inline void guard_enter(void)
{
    atomic_store_explicit(&guard_phase, GUARD_INSIDE, memory_order_relaxed);
}

static inline void guard_leave(void)
{
    atomic_store_explicit(&guard_phase, GUARD_OUTSIDE, memory_order_relaxed);
}

/* Sets the game's failure, "crashes ..." or "hangs ...", and returns false. */
bool guard_explain(struct error *error);

#endif
