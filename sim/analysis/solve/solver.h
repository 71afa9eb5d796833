/*
 * Searches a game's positions for a script that reaches a goal.
 *
 * It first searches breadth-first, by length, which gives the shortest script or proves that there
 * is none. If there are too many positions for that, it starts again with a best-first search.
 * It claims a proof only if it told every two states apart, and draws passed their audit.
 */
#ifndef SIM_ANALYSIS_SOLVE_SOLVER_H
#define SIM_ANALYSIS_SOLVE_SOLVER_H

#include "analysis/solve/goal.h"
#include "formats/trace/script.h"
#include "target/target.h"

#define DOUBT_SIZE 640

enum solve_outcome {
    SOLVE_FOUND,
    SOLVE_EXHAUSTED, /* every position was tried */
    /* These leave the search unfinished. */
    SOLVE_TOO_MUCH_WORK,
    SOLVE_OUT_OF_MEMORY,
    SOLVE_STOPPED
};

struct solution {
    enum solve_outcome outcome;
    bool is_proved;        /* that the script is the shortest, or that there is none */
    bool is_breadth_first; /* only this search can prove a script the shortest */
    bool counts_moves; /* length is in moves, since the game paces typing; otherwise in frames */
    char doubt[DOUBT_SIZE]; /* what prevents a proof, if the search was complete; or empty */
    uint64_t positions;
    uint64_t length;  /* that the breadth-first search has reached, or found */
    uint64_t closest; /* the least distance from the goal so far */
    uint64_t frames;
    struct script script; /* if the game itself fails, the input that makes it fail */
};

struct solver_options {
    const struct target_options *target;
    const struct goal *goal;
    uint64_t memory;     /* bytes */
    bool needs_shortest; /* never fall back on the best-first search */
    /* Called many times a second. False stops the search. */
    bool (*should_continue)(void *context, const struct solution *so_far);
    void *context;
};

/* The script has been played from power-on, and ends at the goal. Free it either way. */
bool solver_run(const struct solver_options *options, struct solution *solution,
                struct error *error);

#endif
