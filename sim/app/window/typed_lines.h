/* Turns keys that were typed one by one into the `type` lines that a person would have written. */
#ifndef SIM_APP_WINDOW_TYPED_LINES_H
#define SIM_APP_WINDOW_TYPED_LINES_H

#include "target/playback.h"

/*
 * Rewrites the first `frames` frames of an exact script, and leaves the rest as it is. Each RETURN
 * stays on its frame. Does nothing unless the merged script brings the host to the very same state
 * in as many frames. The game must have a keyboard.
 */
void merge_typed_lines(struct script *script, uint64_t frames,
                       const struct target_options *options);

#endif
