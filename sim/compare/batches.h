/* The host and VICE, compared on every frame's state, but many frames to each stop of VICE. */
#ifndef SIM_COMPARE_BATCHES_H
#define SIM_COMPARE_BATCHES_H

#include "compare/lockstep.h"

/* A later divergence is reported as the batches found it: lockstep would take too long to get
 * there. */
#define BATCHES_MAX_REPLAY 10000

/* As lockstep_compare, with which it replays an early divergence for the full report. */
bool batches_compare(const struct target_options *options, const struct input_plan *plan,
                     bool keeps_going, struct comparison *comparison, struct error *error);

#endif
