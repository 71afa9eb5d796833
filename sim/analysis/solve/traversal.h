/*
 * One traversal of a game's positions, breadth-first or best-first.
 *
 * A state here is the struct `game` and, with a tracer, each byte outside it that has been seen
 * carried from step to step. Only then does a rollback restore all that a step depends on.
 */
#ifndef SIM_ANALYSIS_SOLVE_TRAVERSAL_H
#define SIM_ANALYSIS_SOLVE_TRAVERSAL_H

#include "analysis/solve/frontier.h"
#include "analysis/solve/heuristic.h"
#include "analysis/solve/moves.h"
#include "analysis/solve/positions.h"
#include "analysis/solve/rollback.h"
#include "analysis/solve/solver.h"

#define NO_MOVE UINT32_MAX
#define NO_LENGTH UINT32_MAX

/* The last move of the best path known to a position. */
struct path {
    uint32_t from;
    uint32_t move;
    uint32_t length;
};

struct traversal {
    /* The caller sets these, and zeroes the rest. */
    const struct solver_options *options;
    const struct target_options *target;
    const struct moves *moves;
    const struct position_mask *mask;
    struct solution *progress; /* which says how to search */
    uint64_t max_work;

    enum solve_outcome outcome;
    uint64_t work;
    struct positions positions; /* each with a struct path */
    struct path to_goal;        /* or to where the game fails */
    bool is_stale;              /* the tracer has found more carried bytes than its states hold */
    bool has_saved;             /* to the disk, which is no part of a state */

    struct rollback_host host;
    struct frontier frontier;
    struct heuristic *seen;
    uint8_t *state;
};

/* False if the game fails. Close it either way. */
bool traversal_run(struct traversal *traversal, struct error *error);
void traversal_close(struct traversal *traversal);

static inline struct path *traversal_path(const struct traversal *traversal, uint32_t position)
{
    return positions_payload(&traversal->positions, position);
}

/* Appends the moves from power-on to the end of `last`. Each payload must begin with its path. */
void path_write_script(struct path last, const struct positions *positions,
                       const struct moves *moves, struct script *script);

#endif
