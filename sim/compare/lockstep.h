/* The host and another target, given the same input and compared after every frame. */
#ifndef SIM_COMPARE_LOCKSTEP_H
#define SIM_COMPARE_LOCKSTEP_H

#include "compare/comparison.h"

struct lockstep_options {
    const struct target_type *against;
    uint64_t picture_interval; /* in frames, and the last is added; 0 compares no pictures */
    bool keeps_going;          /* past a divergence, to count them all */
};

/*
 * A divergence is a result, as is a game that hangs or breaks an invariant. False means that twin64
 * could not tell. Neither side writes to the options' disk. Free the comparison either way.
 */
bool lockstep_compare(const struct target_options *options, const struct input_plan *plan,
                      const struct lockstep_options *how, struct comparison *comparison,
                      struct error *error);

#endif
