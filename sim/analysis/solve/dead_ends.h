/*
 * Searches for a dead end: a position from which the goal can no longer be reached.
 *
 * It takes the positions breadth-first, so the first dead end has the shortest script. From each it
 * probes for the goal, or for a position that is known to lead there. A move that gives up
 * (GAME_GIVES_UP), or that leads back to power-on, is no way out.
 *
 * Like the solver, it claims a proof only if it told every two states apart.
 */
#ifndef SIM_ANALYSIS_SOLVE_DEAD_ENDS_H
#define SIM_ANALYSIS_SOLVE_DEAD_ENDS_H

#include "analysis/solve/solver.h"

/*
 * SOLVE_FOUND: the script leads to a dead end. is_proved says that every position after it was
 * tried; otherwise the probe gave up. `positions` counts those that it tried.
 * SOLVE_EXHAUSTED: there is none among the game's `positions`; is_proved says that none was merged.
 * Otherwise there is none with a script shorter than `length`. Free the script either way.
 */
bool dead_ends_find(const struct solver_options *options, struct solution *solution,
                    struct error *error);

#endif
