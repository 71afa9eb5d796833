/* A script, in the form that the port plays by itself: see <twin64/grade.h>. */
#ifndef SIM_TARGET_GRADING_BLOCK_H
#define SIM_TARGET_GRADING_BLOCK_H

#include "formats/trace/script.h"

#define GRADING_NO_BUDGET UINT32_MAX

/* Room for the block's head and end, and for one more run of any kind. */
#define GRADING_BLOCK_SPARE (4 + 1 + 3 + INPUT_MAX_KEYS + sizeof(struct storage_reply))

/* All of the block but the expected values. `resolved` has no `type` steps. */
void grading_block_append(struct buffer *block, uint32_t budget, const struct script *resolved);

/* The bytes that a run with this first frame takes. */
size_t grading_block_run_size(const struct game_input *first);

#endif
