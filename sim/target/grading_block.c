#include "target/grading_block.h"

#include <twin64/grade.h>

size_t grading_block_run_size(const struct game_input *first)
{
    return 2 + (first->joy2 != 0 ? 1U : 0) + (first->key_count > 0 ? 1U + first->key_count : 0) +
           (first->recorded != NULL ? STORAGE_HEAD_SIZE + (size_t)first->recorded->size : 0);
}

static void append_run(struct buffer *block, const struct game_input *first, uint8_t frames)
{
    const uint32_t flags = (first->key_count > 0 ? GRADE_HAS_KEYS : 0U) |
                           (first->recorded != NULL ? GRADE_HAS_REPLY : 0U);
    if (first->joy2 != 0) {
        buffer_append_number(block, GRADE_JOY2 | first->joy2, 1);
    }
    buffer_append_number(block, first->joy | flags, 1);
    buffer_append_number(block, frames, 1);
    if (first->key_count > 0) {
        buffer_append_number(block, first->key_count, 1);
        buffer_append(block, first->keys, first->key_count);
    }
    if (first->recorded != NULL) {
        buffer_append(block, first->recorded, STORAGE_HEAD_SIZE + (size_t)first->recorded->size);
    }
}

static void append_step(struct buffer *block, const struct script_step *step)
{
    struct game_input first = step->input;
    for (uint64_t left = step->frames; left > 0; first = input_holding(input_sticks(&first))) {
        const uint8_t frames = left < UINT8_MAX ? (uint8_t)left : UINT8_MAX;
        append_run(block, &first, frames);
        left -= frames;
    }
}

void grading_block_append(struct buffer *block, uint32_t budget, const struct script *resolved)
{
    buffer_append_number(block, budget, 4);
    for (size_t at = 0; at < resolved->count; ++at) {
        append_step(block, &resolved->steps[at]);
    }
    buffer_append_number(block, GRADE_END, 1);
}
