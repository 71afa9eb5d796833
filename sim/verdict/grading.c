#include "verdict/grading.h"

#include <inttypes.h>

#include "verdict/expectations.h"

static bool check_length(uint64_t frames, struct error *error)
{
    return (frames >= 1 && frames <= GRADING_MAX_FRAMES) ||
           FAIL(error, STATUS_BAD_INPUT,
                "a self-grading PRG plays 1 to %d frames, and this input has %" PRIu64,
                GRADING_MAX_FRAMES, frames);
}

static void append_run(struct buffer *block, const struct game_input *first, uint8_t frames)
{
    const uint32_t flags = (first->key_count > 0 ? GRADE_HAS_KEYS : 0U) |
                           (first->recorded != NULL ? GRADE_HAS_REPLY : 0U);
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
    for (uint64_t left = step->frames; left > 0; first = (struct game_input){.joy = first.joy}) {
        const uint8_t frames = left < UINT8_MAX ? (uint8_t)left : UINT8_MAX;
        append_run(block, &first, frames);
        left -= frames;
    }
}

bool grading_make(struct grading *grading, const struct target_options *options,
                  const struct input_plan *plan, const char *expect_path, uint32_t budget,
                  struct error *error)
{
    *grading = (struct grading){0};
    struct verdict_values *const expected = &grading->expected;
    struct script resolved = {0};
    const uint64_t at_least =
        plan->frames == 0 && plan->script ? plan->script->frames : plan->frames;
    const bool ok =
        (at_least == 0 || check_length(at_least, error)) &&
        playback_predict(options, plan, expected, &grading->frames, &resolved, error) &&
        check_length(grading->frames, error) &&
        (expected->count > 0 ||
         FAIL(error, STATUS_BAD_INPUT, "%s has no GAME_VERDICT, so there is nothing to grade",
              options->game->name)) &&
        (expect_path == NULL || expectations_read(expected, expect_path, error));
    if (ok) {
        buffer_append_number(&grading->block, budget, 4);
        for (size_t at = 0; at < resolved.count; ++at) {
            append_step(&grading->block, &resolved.steps[at]);
        }
        buffer_append_number(&grading->block, GRADE_END, 1);
        for (size_t at = 0; at < expected->count; ++at) {
            buffer_append_number(&grading->block, (uint32_t)expected->values[at], 4);
        }
    }
    script_free(&resolved);
    return ok;
}
