/*
 * A traversal runs no draws, so what it shows holds only if draws change neither `game` nor
 * anything that a step reads. An audit runs them under the tracer, each in a history that a C64
 * could have.
 */
#ifndef SIM_ANALYSIS_SOLVE_AUDIT_H
#define SIM_ANALYSIS_SOLVE_AUDIT_H

#include "analysis/solve/traversal.h"

/* Draws every position of a breadth-first or finished traversal. False if the game fails. */
bool audit_positions(const struct traversal *traversal, const struct target_options *traced,
                     struct error *error);

#endif
