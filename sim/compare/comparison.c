#include "compare/comparison.h"

#include <stdlib.h>
#include <string.h>

#include "target/playback.h"

void comparison_free(struct comparison *comparison)
{
    free(comparison->description);
    free(comparison->compared);
    free(comparison->left_out);
    free(comparison->fault);
    free(comparison->blame);
    free(comparison->screens[0]);
    free(comparison->screens[1]);
    cJSON_Delete(comparison->history);
    *comparison = (struct comparison){0};
}

bool comparison_count(struct comparison *comparison, uint64_t frame,
                      const struct game_input *frame_input, const struct differences *found)
{
    const bool is_first = found->count > 0 && comparison->divergent_frames++ == 0;
    if (is_first) {
        comparison->first_frame = frame;
        comparison->equal_frames = comparison->frames;
        comparison->differences = *found;
        comparison->has_input = frame_input != NULL;
        comparison->input = frame_input != NULL ? *frame_input : (struct game_input){0};
        comparison->input.recorded = NULL;
    }
    comparison->frames += frame > 0;
    return is_first;
}

void comparison_count_fault(struct comparison *comparison, uint64_t frame,
                            const struct game_input *frame_input, const struct target_type *type,
                            const struct error *fault)
{
    if (comparison_count(comparison, frame, frame_input, &(struct differences){.count = 1})) {
        comparison->differences.count = 0;
        comparison->fault = memory_printf("%s %s", type->name, fault->message);
    }
}

bool comparison_check_not_empty(const struct comparison *comparison, struct error *error)
{
    return comparison->frames > 0 || comparison->divergent_frames > 0 ||
           FAIL(error, STATUS_BAD_INPUT, "the input has no frames, so nothing was compared");
}

static void take_before(struct difference *difference, const char *name, int64_t value)
{
    if (difference->part == PART_STATE && strcmp(difference->name, name) == 0) {
        difference->has_before = true;
        difference->before = value;
    }
}

/* By name, so that it serves a file's columns as well as a target's fields, hidden ones too. */
static void find_befores(struct differences *found, const struct game *game, const uint8_t *state,
                         const int64_t *values)
{
    for (size_t kept = 0; kept < differences_kept(found); ++kept) {
        for (size_t at = 0; at < game->column_count; ++at) {
            take_before(&found->kept[kept], game->columns[at].name, values[at]);
        }
        for (size_t at = 0; at < game->state.field_count; ++at) {
            const struct field *const field = &game->state.fields[at];
            for (uint32_t index = field->shown; index < field->count; ++index) {
                char name[FIELD_NAME_SIZE];
                field_element_name(field, index, name);
                take_before(&found->kept[kept], name, field_get(field, index, state));
            }
        }
    }
}

void comparison_add_row(struct comparison *comparison, const struct game *game, uint64_t frame,
                        uint8_t joy, const uint8_t *state)
{
    int64_t *const values = memory_new(game->column_count, sizeof *values);
    game_column_values(game, state, values);
    cJSON *const row = cJSON_CreateObject();
    cJSON_AddNumberToObject(row, "frame", (double)frame);
    cJSON_AddNumberToObject(row, "joy", joy);
    for (size_t at = 0; at < game->column_count; ++at) {
        cJSON_AddNumberToObject(row, game->columns[at].name, (double)values[at]);
    }
    cJSON_AddItemToArray(comparison->history, row);
    if (frame + 1 == comparison->first_frame) {
        find_befores(&comparison->differences, game, state, values);
    }
    free(values);
}

bool comparison_add_history(struct comparison *comparison, const struct target_options *options,
                            const struct input_plan *plan, struct error *error)
{
    struct target_options rules_only = *options;
    rules_only.draws = false;
    struct playback playback;
    if (!playback_open(&playback, &rules_only, plan, false, error)) {
        return error->status == STATUS_FAILED;
    }
    cJSON_Delete(comparison->history);
    comparison->history = cJSON_CreateArray();
    do {
        if (playback.frame + HISTORY_FRAMES >= comparison->first_frame) {
            comparison_add_row(comparison, options->game, playback.frame,
                               playback.input != NULL ? playback.input->joy : 0,
                               host_target.read(playback.host, error)->state);
        }
    } while (playback.frame < comparison->first_frame && playback_next(&playback, error));
    playback_close(&playback);
    return true;
}
