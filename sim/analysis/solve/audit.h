/*
 * A traversal runs no draws, so what it shows holds only if draws change neither `game` nor
 * anything that a step reads. An audit runs them under the tracer, each in a history that a C64
 * could have.
 */
#ifndef SIM_ANALYSIS_SOLVE_AUDIT_H
#define SIM_ANALYSIS_SOLVE_AUDIT_H

#include "analysis/solve/traversal.h"

/* Draws every position that has a path, with which each payload begins. False if the game fails. */
bool audit_positions(const struct positions *positions, const struct moves *moves,
                     const struct target_options *traced, struct error *error);

/* A goal that was not reached may be one that only a draw's help can reach, after a long time. */
bool audit_long_play(const struct target_options *traced, struct error *error);

/* Each gives a reason why there is no proof, if it finds one: after a search of the whole state, */
void audit_explain_doubt(const struct tracer *tracer, bool has_saved, char doubt[DOUBT_SIZE]);
/* and after one that had too many states, where the first search `merged` a field or did not. */
void audit_explain_excess(const struct tracer *tracer, const struct field *merged,
                          char doubt[DOUBT_SIZE]);

#endif
