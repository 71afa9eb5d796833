/* Makes the block that turns a game into its self-grading form: see <twin64/grade.h>. */
#ifndef SIM_ANALYSIS_VERDICT_GRADING_H
#define SIM_ANALYSIS_VERDICT_GRADING_H

#include "target/grading_block.h"
#include "target/playback.h"

#define GRADING_MAX_FRAMES 65535 /* what the meter counts */

struct grading {
    struct buffer block; /* the caller frees its bytes */
    uint64_t frames;
    struct verdict_values expected;
};

/*
 * Plays the input on the host, and makes the block. The expected values are those in the file at
 * `expect_path`, or with NULL the host's own.
 */
bool grading_make(struct grading *grading, const struct target_options *options,
                  const struct input_plan *plan, const char *expect_path, uint32_t budget,
                  struct error *error);

#endif
