/* One of a CIA's two timers. Starting, stopping and loading each take two cycles to act. */
#ifndef SIM_HARDWARE_C64_CIA_TIMER_H
#define SIM_HARDWARE_C64_CIA_TIMER_H

#include <stdbool.h>

#include "hardware/c64/clock.h"

enum cia_control {
    TIMER_STARTED = 0x01,
    TIMER_DRIVES_PORT = 0x02,
    TIMER_TOGGLES = 0x04,
    TIMER_ONE_SHOT = 0x08,
    TIMER_LOAD = 0x10,
    TIMER_COUNTS_PIN = 0x20,
    TIMER_A_SHIFTS_OUT = 0x40,
    TIMER_A_50_HERTZ = 0x80,
    TIMER_B_COUNTS_A = 0x40,
    TIMER_B_SETS_ALARM = 0x80
};

/* What is on its way through the timer. Most move one bit down in each cycle. */
enum timer_pipeline {
    COUNTS_NEXT = 0x01,
    COUNTS_LATER = 0x02, /* in the cycle after next */
    IS_CLOCKED = 0x04,   /* it is started, and counts the processor's cycles; this one stays */
    COUNTING = COUNTS_NEXT | COUNTS_LATER | IS_CLOCKED,
    LOADS_NEXT = 0x08,
    LOADS_LATER = 0x10,
    HAS_PULSE = 0x20 /* timer A has just underflowed, for timer B to count */
};

struct cia_timer {
    uint32_t pipeline; /* enum timer_pipeline */
    uint16_t latch;
    uint16_t count;
    uint8_t control;
    uint8_t control_before; /* a cycle ago */
    bool toggle;
    uint64_t loaded_at;
    uint64_t underflow_at;
};

/* The cycle `clock`. Returns whether it underflows. */
static inline bool timer_tick(struct cia_timer *timer, uint64_t clock)
{
    const uint32_t before = timer->pipeline;
    timer->count = (uint16_t)(timer->count - (before & COUNTS_NEXT && timer->count > 0));
    timer->pipeline = (before & IS_CLOCKED) |
                      (before & (COUNTS_LATER | IS_CLOCKED | LOADS_LATER)) >> 1 |
                      (before & HAS_PULSE && timer->control & TIMER_STARTED ? COUNTS_NEXT : 0U);
    const bool underflows = timer->count == 0 && timer->pipeline & COUNTS_NEXT;
    if (underflows || before & LOADS_NEXT) {
        timer->count = timer->latch;
        timer->pipeline &= ~(uint32_t)COUNTS_NEXT;
        timer->loaded_at = clock;
    }
    if (underflows) {
        timer->underflow_at = clock;
        timer->toggle = !timer->toggle;
        if ((timer->control | timer->control_before) & TIMER_ONE_SHOT) {
            timer->control &= (uint8_t)~TIMER_STARTED;
            timer->pipeline &= ~(uint32_t)COUNTING;
        }
    }
    timer->control_before = timer->control;
    return underflows;
}

/* For how many cycles it can at most count down, with no underflow and no load. */
static inline uint64_t timer_quiet_cycles(const struct cia_timer *timer)
{
    if (timer->pipeline == 0 || (timer->pipeline < IS_CLOCKED && timer->count > 2)) {
        return CLOCK_NEVER;
    }
    return timer->pipeline <= COUNTING && timer->count > 0 ? timer->count - 1U : 0;
}

/* One or more quiet cycles. */
static inline void timer_count(struct cia_timer *timer, uint64_t cycles)
{
    const uint32_t before = timer->pipeline;
    timer->control_before = timer->control;
    if (before == COUNTING) {
        timer->count = (uint16_t)(timer->count - cycles);
    } else if (before != 0 && cycles == 1) {
        timer->count = (uint16_t)(timer->count - before % 2);
        timer->pipeline = (before & IS_CLOCKED) | before >> 1;
    } else if (before != 0) {
        const uint64_t later = before & IS_CLOCKED ? cycles - 2 : 0;
        timer->count = (uint16_t)(timer->count - before % 2 - before / COUNTS_LATER % 2 - later);
        timer->pipeline = before & IS_CLOCKED ? COUNTING : 0;
    }
}

/* Whether it will underflow every latch + 1 cycles until it is told otherwise. */
static inline bool timer_is_periodic(const struct cia_timer *timer)
{
    return (timer->pipeline | COUNTS_NEXT) == COUNTING &&
           !((timer->control | timer->control_before) & TIMER_ONE_SHOT) && timer->count > 0 &&
           timer->latch > 0;
}

/* Cycles that end with `clock`, which are quiet unless it is periodic. */
static inline void timer_skip(struct cia_timer *timer, uint64_t cycles, uint64_t clock)
{
    const uint64_t to_underflow = timer->count + (uint64_t) !(timer->pipeline & COUNTS_NEXT);
    if (timer->pipeline & IS_CLOCKED && cycles >= to_underflow) {
        const uint64_t period = timer->latch + 1U;
        timer->toggle ^= (cycles - to_underflow) / period % 2 == 0;
        cycles = (cycles - to_underflow) % period;
        timer->count = timer->latch;
        timer->pipeline &= ~(uint32_t)COUNTS_NEXT;
        timer->loaded_at = timer->underflow_at = clock - cycles;
    }
    if (cycles > 0) {
        timer_count(timer, cycles);
    }
}

#endif
