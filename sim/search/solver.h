/*
 * Searches a game's positions for a script that reaches a goal.
 *
 * It first tries them in order of length, which gives the shortest script or shows that there is
 * none. If they are too many for that, it starts again with the most promising first.
 */
#ifndef SIM_SEARCH_SOLVER_H
#define SIM_SEARCH_SOLVER_H

#include "search/goal.h"
#include "target/target.h"
#include "trace/script.h"

enum solve_ending {
    SOLVE_FOUND,
    SOLVE_EXHAUSTED, /* every position was tried */
    SOLVE_OUT_OF_MEMORY,
    SOLVE_STOPPED
};

struct solution {
    enum solve_ending ending;
    bool is_proved;     /* that the script is the shortest, or that there is none */
    bool is_in_order;   /* of length: the search that can prove a script the shortest */
    bool counts_moves;  /* length is in moves, since the game paces typing; otherwise in frames */
    bool has_used_disk; /* so a proof leaves out play that loads its own saves */
    /* A name in the goal that GAME_POSITION lacks, where that stands in a proof's way; or NULL. */
    const char *doubt;
    uint64_t positions;
    uint64_t length;  /* that a search in order has reached, or found */
    uint64_t closest; /* the least distance from the goal so far */
    uint64_t frames;
    struct script script; /* if the game itself fails, the way to that */
};

struct solver_options {
    const struct target_options *target;
    const struct goal *goal;
    uint64_t memory;     /* bytes */
    bool needs_shortest; /* never leave the search in order */
    /* Called many times a second. False stops the search. */
    bool (*goes_on)(void *context, const struct solution *so_far);
    void *context;
};

/* The script has been played from power-on, and ends at the goal. Free it either way. */
bool solver_run(const struct solver_options *options, struct solution *solution,
                struct error *error);

#endif
