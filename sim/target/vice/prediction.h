/*
 * Predicts the RAM at the end of a batch, on the built-in processor, which is many times as fast as
 * VICE's. A second VICE can then start the next batch early. A prediction is never taken on trust:
 * see fast.c.
 */
#ifndef SIM_TARGET_VICE_PREDICTION_H
#define SIM_TARGET_VICE_PREDICTION_H

#include "hardware/cpu/cpu.h"
#include "target/vice/batch.h"

struct predictor {
    struct cpu cpu;
    const struct program *program;
    uint64_t deadline; /* of the present frame */
    bool has_given_up;
};

/* Release it with free. */
struct predictor *predictor_new(const struct program *program, const uint8_t *ram);

/*
 * Plays a batch, and leaves its RAM in cpu.state.memory. It gives up, for good, if a step hangs,
 * jams or uses a chip, since RAM alone then does not say how the run goes on.
 */
void predictor_play(struct predictor *predictor, const struct batch_input *input);

#endif
