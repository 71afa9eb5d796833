#include "analysis/verdict/grading.h"

#include <inttypes.h>

#include "analysis/verdict/expectations.h"

static bool check_length(uint64_t frames, struct error *error)
{
    return (frames >= 1 && frames <= GRADING_MAX_FRAMES) ||
           FAIL(error, STATUS_BAD_INPUT,
                "a self-grading PRG plays 1 to %d frames, and this input has %" PRIu64,
                GRADING_MAX_FRAMES, frames);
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
        grading_block_append(&grading->block, budget, &resolved);
        for (size_t at = 0; at < expected->count; ++at) {
            buffer_append_number(&grading->block, (uint32_t)expected->values[at], 4);
        }
    }
    script_free(&resolved);
    return ok;
}
