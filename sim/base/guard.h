/*
 * Catches a crash or a hang in a game's code, at the cost of a few stores a call.
 *
 *     guard_arm();
 *     if (GUARD_SETJMP() != 0) {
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

#define GUARD_TIMEOUT 2000 /* milliseconds of the processor's time that one call may take */

enum guard_phase {
    GUARD_OUTSIDE,
    GUARD_INSIDE,
    GUARD_STILL_INSIDE /* inside the same call as when the watchdog last checked */
};

extern atomic_int guard_phase;

/* The compiler's own jump costs less, and unlike Windows' it does not unwind a broken stack. */
#ifdef __x86_64__
typedef void *guard_jump_buffer[5];
#define GUARD_SETJMP() __builtin_setjmp(guard_recovery)
#define GUARD_LONGJMP() __builtin_longjmp(guard_recovery, 1)
#else
typedef sigjmp_buf guard_jump_buffer;
#define GUARD_SETJMP() sigsetjmp(guard_recovery, 0)
#define GUARD_LONGJMP() siglongjmp(guard_recovery, 1)
#endif

extern guard_jump_buffer guard_recovery;

void guard_arm(void);
void guard_set_timeout(int milliseconds);

static inline void guard_enter(void)
{
    atomic_store_explicit(&guard_phase, GUARD_INSIDE, memory_order_relaxed);
}

static inline void guard_leave(void)
{
    atomic_store_explicit(&guard_phase, GUARD_OUTSIDE, memory_order_relaxed);
}

/* Abandons the guarded call with this fault. Outside any, it ends twin64. */
_Noreturn void guard_stop(const struct error *fault);

/* Sets the game's failure, "crashes ..." or "hangs ...", and returns false. */
bool guard_explain(struct error *error);

#endif
