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

struct cia_timer {
    uint16_t latch;
    uint16_t count;
    uint8_t control;
    bool is_clocked;    /* it is started, and counts the processor's cycles */
    bool counts_later;  /* in the cycle after next */
    bool counts_next;   /* in the next cycle */
    bool has_pulse;     /* timer A has just underflowed, for timer B to count */
    uint8_t load_delay; /* a bit for each cycle to come in which it is loaded, the next lowest */
    bool was_one_shot;  /* a cycle ago */
    bool toggle;
    uint64_t loaded_at;
    uint64_t underflow_at;
};

/* The cycle `clock`. Returns whether it underflows. */
static inline bool timer_tick(struct cia_timer *timer, uint64_t clock)
{
    timer->count = (uint16_t)(timer->count - (timer->counts_next && timer->count > 0));
    timer->counts_next =
        timer->counts_later || (timer->has_pulse && timer->control & TIMER_STARTED);
    timer->counts_later = timer->is_clocked;
    timer->has_pulse = false;
    const bool underflows = timer->count == 0 && timer->counts_next;
    if (underflows || timer->load_delay % 2) {
        timer->count = timer->latch;
        timer->counts_next = false;
        timer->loaded_at = clock;
    }
    timer->load_delay /= 2;
    if (underflows) {
        timer->underflow_at = clock;
        timer->toggle = !timer->toggle;
        if (timer->control & TIMER_ONE_SHOT || timer->was_one_shot) {
            timer->control &= (uint8_t)~TIMER_STARTED;
            timer->is_clocked = timer->counts_later = false;
        }
    }
    timer->was_one_shot = timer->control & TIMER_ONE_SHOT;
    return underflows;
}

/* For how many cycles it can at most count down, with no underflow and no load. */
static inline uint64_t timer_quiet_cycles(const struct cia_timer *timer)
{
    if (timer->load_delay != 0 || timer->has_pulse) {
        return 0;
    }
    if (!timer->is_clocked && (timer->count > 2 || !(timer->counts_later || timer->counts_next))) {
        return CLOCK_NEVER;
    }
    return timer->count > 0 ? timer->count - 1U : 0;
}

/* One or more quiet cycles. */
static inline void timer_count(struct cia_timer *timer, uint64_t cycles)
{
    const uint64_t later = cycles > 1 ? timer->counts_later + (cycles - 2) * timer->is_clocked : 0;
    timer->count = (uint16_t)(timer->count - timer->counts_next - later);
    timer->counts_next = cycles > 1 ? timer->is_clocked : timer->counts_later;
    timer->counts_later = timer->is_clocked;
    timer->was_one_shot = timer->control & TIMER_ONE_SHOT;
}

/* Whether it will underflow every latch + 1 cycles until it is told otherwise. */
static inline bool timer_is_periodic(const struct cia_timer *timer)
{
    return timer->is_clocked && timer->counts_later && timer->load_delay == 0 &&
           !timer->has_pulse && !(timer->control & TIMER_ONE_SHOT) && !timer->was_one_shot &&
           timer->count > 0 && timer->latch > 0;
}

/* Cycles that end with `clock`, which are quiet unless it is periodic. */
static inline void timer_skip(struct cia_timer *timer, uint64_t cycles, uint64_t clock)
{
    const uint64_t to_underflow = timer->count + (uint64_t)!timer->counts_next;
    if (timer->is_clocked && cycles >= to_underflow) {
        const uint64_t period = timer->latch + 1U;
        timer->toggle ^= (cycles - to_underflow) / period % 2 == 0;
        cycles = (cycles - to_underflow) % period;
        timer->count = timer->latch;
        timer->counts_next = false;
        timer->loaded_at = timer->underflow_at = clock - cycles;
    }
    if (cycles > 0) {
        timer_count(timer, cycles);
    }
}

#endif
