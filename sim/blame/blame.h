/*
 * Where in the source a divergence or a fault comes from. Each call replays the run on the built-in
 * machine, so no other host may be open on the game. It never fails: it says what it can.
 */
#ifndef SIM_BLAME_BLAME_H
#define SIM_BLAME_BLAME_H

#include "compare/comparison.h"

/* Fills comparison->blame, after a divergence from any target that ran the game's PRG. */
void blame_add(struct comparison *comparison, const struct target_options *options,
               const struct input_plan *plan);

/* Adds the same lines to the error of a fault that the built-in machine had at that frame. */
void blame_fault(const struct target_options *options, const struct input_plan *plan,
                 uint64_t frame, struct error *error);

#endif
