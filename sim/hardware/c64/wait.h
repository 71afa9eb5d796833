/*
 * Skipping the loops in which a program waits, so that it ends up in the very state, on the very
 * cycle, that running them would give.
 *
 * A skip goes to a horizon: the first clock at which anything that the loop reads may change, or an
 * interrupt may come. The VIC-II takes all of its cycles up to there, and the clock is then set
 * back by the part of a turn that would be done by then. So that part runs with no stall.
 */
#ifndef SIM_HARDWARE_C64_WAIT_H
#define SIM_HARDWARE_C64_WAIT_H

#include <stdbool.h>
#include <stdint.h>

#define WAIT_LOOP_COUNT 4

/* Where longer loops have been found, by watching for a turn that changes nothing. */
struct wait_loops {
    uint64_t next_search;
    uint64_t resting_to; /* the last skip's horizon */
    uint8_t searches_failed;
    uint8_t oldest;
    struct wait_loop {
        bool is_known;
        bool had_pause; /* an observer had put a GUARD_PAUSE there first */
        uint8_t failures;
        uint16_t pc;
    } loops[WAIT_LOOP_COUNT];
};

struct machine;

/* If the processor is at the top of a loop of poll.h. Returns whether it moved the clock. */
bool wait_skip_poll(struct machine *machine, uint64_t until);

/* At a known loop, or at `next_search`, runs a few turns to see. Returns whether it ran any. */
bool wait_try_loop(struct machine *machine, uint64_t until);

#endif
