/* The game's PRG in a real VICE, stepped many frames at a time: see model/ports/c64/batch.s. */
#ifndef SIM_TARGET_VICE_BATCH_H
#define SIM_TARGET_VICE_BATCH_H

#include "target/target.h"
#include "trace/script.h"

struct vice_batch;

struct vice_batch *vice_batch_open(const struct target_options *options, struct error *error);
void vice_batch_close(struct vice_batch *batch);

const char *vice_batch_description(const struct vice_batch *batch);

/* Adds a frame to the next batch. Returns false if the batch is then full. */
bool vice_batch_add(struct vice_batch *batch, const struct game_input *frame_input);

/*
 * Plays the batch, and returns each frame's state image, one after another. `played` is the count
 * of whole frames, also where the game's own failure has cut the batch short and NULL is returned.
 */
const uint8_t *vice_batch_play(struct vice_batch *batch, size_t *played, struct error *error);

#endif
