/*
 * Watches any program on the built-in machine, and passes on the instructions that are work. The
 * rest is idle time: the turns of a short loop that polls one address, or that leave the registers
 * and all of memory as they found them, but for copies of the raster line. A delay loop changes its
 * counter, so it is work.
 */
#ifndef SIM_ANALYSIS_PROFILE_IDLE_H
#define SIM_ANALYSIS_PROFILE_IDLE_H

#include "analysis/profile/functions.h"
#include "hardware/cpu/following.h"

enum idle_limits {
    IDLE_LOOP_SLOTS = 64,
    IDLE_MAX_TURN = 400, /* instructions; a longer loop is a game's own, even if nothing moves */
    IDLE_MAX_PENDING = 16384 /* spans */
};

struct idle_finder {
    struct observer observer;
    struct functions *functions;
    const uint16_t *by_address; /* as that has it */
    const struct banks *banks;
    uint64_t work;     /* cycles passed on, since the last idle_end_frame */
    bool has_left_rom; /* whose waits, as it carries out RUN, are not the program's */
    bool has_idled;
    bool had_idled; /* by the end of the last frame */

    /* Spans are held back until it is too late for their loop to prove idle. The last is open. */
    struct code_span pending[IDLE_MAX_PENDING + 1];
    uint32_t pending_count;
    struct loop_top {
        uint16_t pc;
        uint16_t longest_turn; /* that may be idle, going by those that were */
        uint32_t first;        /* in `pending`, of the turn that began here */
        uint32_t instructions; /* as it began */
        uint64_t state;        /* a hash of memory and the registers */
    } loops[IDLE_LOOP_SLOTS];

    uint8_t lines[2];     /* the last two values read from the raster register */
    uint64_t line_clock;  /* of the last */
    uint64_t lines_until; /* until then, one may replace the other without changing the hash */

    uint64_t memory_hash;
    uint32_t instructions;         /* in all the spans that were not dropped */
    uint32_t earlier_instructions; /* before the open span */
    uint16_t function;             /* that it begins in */
    uint64_t clock;                /* at its start, or at the end of the last */
    struct following following;
};

/* The caller frees it, once the machine has stopped. */
struct idle_finder *idle_finder_new(struct machine *machine, struct functions *functions);

/* Passes on all that is held back, and returns the frame's cycles of work. */
uint32_t idle_end_frame(struct idle_finder *finder);

#endif
