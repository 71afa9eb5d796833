#include "report/divergence.h"

#include <inttypes.h>
#include <string.h>

#include "trace/spelling.h"

static const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

static const char *unit_of(const struct comparison *comparison)
{
    return comparison->unit != NULL ? comparison->unit : "frame";
}

static void add_text(cJSON *object, const char *key, const char *text)
{
    if (text != NULL) {
        cJSON_AddStringToObject(object, key, text);
    }
}

static void tell_scope(struct result *result, const struct comparison *comparison)
{
    result_print(result, "  compared: %s", comparison->compared);
    if (comparison->pictures > 0) {
        result_print(result, "; %" PRIu64 " picture%s", comparison->pictures,
                     plural(comparison->pictures));
    }
    result_print(result, "\n");
    if (comparison->left_out != NULL) {
        result_print(result, "  not compared: %s\n", comparison->left_out);
    }
    if (comparison->free_cycles > 0) {
        result_print(result,
                     "  cycles: %d left to the game in every frame; its worst took %" PRIu32 "\n",
                     comparison->free_cycles, comparison->worst_cycles);
    }
    if (comparison->description != NULL) {
        result_print(result, "  on: %s\n", comparison->description);
    }
}

static void tell_heading(struct result *result, const char *subject,
                         const struct comparison *comparison)
{
    /* Only a run of the game can say on which frame a command ends. */
    result_print(result, "%s: %s and %s part at %s %" PRIu64, subject, comparison->sides[0],
                 comparison->sides[1], comparison->has_input ? "frame" : unit_of(comparison),
                 comparison->first_frame);
    if (comparison->has_input) {
        char joy[JOY_NAME_SIZE];
        char keys[INPUT_MAX_KEYS * KEY_SPELLING_SIZE + 1];
        keys_to_text(comparison->input.keys, comparison->input.key_count, keys);
        result_print(result, " (joy %s%s%s)",
                     comparison->input.joy != 0 ? joy_name(comparison->input.joy, joy) : "none",
                     *keys != '\0' ? ", keys " : "", keys);
    }
    if (comparison->first_frame == 0) {
        result_print(result, ", in game_init\n");
    } else {
        result_print(result, ", after %" PRIu64 " equal %s%s\n", comparison->equal_frames,
                     unit_of(comparison), plural(comparison->equal_frames));
    }
}

static int at_least(int width, const char *text)
{
    return (int)strlen(text) > width ? (int)strlen(text) : width;
}

static void tell_differences(struct result *result, const struct comparison *comparison)
{
    const struct differences *const found = &comparison->differences;
    int name_width = 5;
    int width = 6;
    for (size_t at = 0; at < differences_kept(found); ++at) {
        const struct difference *const difference = &found->kept[at];
        const int64_t numbers[] = {difference->before, difference->values[0],
                                   difference->values[1]};
        name_width = at_least(name_width, difference->name);
        for (size_t which = 0; which < COUNT_OF(numbers); ++which) {
            const int digits = snprintf(NULL, 0, "%" PRId64, numbers[which]);
            width = digits > width ? digits : width;
        }
    }
    const int ours = at_least(width, comparison->sides[0]);
    const int theirs = at_least(width, comparison->sides[1]);
    result_print(result, "  %-*s   %*s %*s %*s\n", name_width, "field", width, "before", ours,
                 comparison->sides[0], theirs, comparison->sides[1]);
    for (size_t at = 0; at < differences_kept(found); ++at) {
        const struct difference *const difference = &found->kept[at];
        char before[24] = "";
        if (difference->has_before) {
            snprintf(before, sizeof before, "%" PRId64, difference->before);
        }
        result_print(result, "  %-*s   %*s %*" PRId64 " %*" PRId64 "\n", name_width,
                     difference->name, width, before, ours, difference->values[0], theirs,
                     difference->values[1]);
    }
    if (found->count > DIFFERENCES_KEPT) {
        result_print(result, "  and %zu more\n", found->count - DIFFERENCES_KEPT);
    }
}

static void tell_divergence(struct result *result, const char *subject,
                            const struct comparison *comparison, const char *replay)
{
    tell_heading(result, subject, comparison);
    if (comparison->fault != NULL) {
        result_print(result, "  %s\n", comparison->fault);
    } else {
        tell_differences(result, comparison);
    }
    if (comparison->frames > comparison->equal_frames + 1) {
        result_print(result, "they differ on %" PRIu64 " of %" PRIu64 " %ss\n",
                     comparison->divergent_frames, comparison->frames, unit_of(comparison));
    }
    if (comparison->left_out != NULL) {
        result_print(result, "not compared: %s\n", comparison->left_out);
    }
    if (comparison->blame != NULL) {
        result_print(result, "%s\n", comparison->blame);
    }
    if (replay != NULL) {
        result_print(result, "replay:  %s\n", replay);
    }
}

static void detail_divergence(cJSON *details, const struct comparison *comparison,
                              const char *replay)
{
    static const char *const parts[] = {"state", "bank",   "colour",  "vic",
                                        "sid",   "raster", "machine", "pixels"};
    cJSON *const divergence = cJSON_AddObjectToObject(details, "divergence");
    cJSON_AddNumberToObject(divergence, "frame", (double)comparison->first_frame);
    if (comparison->has_input) {
        cJSON_AddNumberToObject(divergence, "joy", comparison->input.joy);
    }
    cJSON_AddNumberToObject(divergence, "equal_frames", (double)comparison->equal_frames);
    cJSON_AddNumberToObject(divergence, "difference_count", (double)comparison->differences.count);
    cJSON *const list = cJSON_AddArrayToObject(divergence, "differences");
    for (size_t at = 0; at < differences_kept(&comparison->differences); ++at) {
        const struct difference *const difference = &comparison->differences.kept[at];
        cJSON *const item = cJSON_CreateObject();
        cJSON_AddStringToObject(item, "field", difference->name);
        cJSON_AddStringToObject(item, "part", parts[difference->part]);
        if (difference->has_before) {
            cJSON_AddNumberToObject(item, "before", (double)difference->before);
        }
        const double values[] = {(double)difference->values[0], (double)difference->values[1]};
        cJSON_AddItemToObject(item, "values", cJSON_CreateDoubleArray(values, 2));
        cJSON_AddItemToArray(list, item);
    }
    add_text(divergence, "fault", comparison->fault);
    add_text(divergence, "blame", comparison->blame);
    add_text(divergence, "replay", replay);
    if (comparison->history != NULL) {
        cJSON_AddItemToObject(divergence, "history", cJSON_Duplicate(comparison->history, true));
    }
}

struct result *report_add_comparison(struct report *report, const char *subject,
                                     struct comparison *comparison, const char *replay)
{
    const bool agrees = comparison->divergent_frames == 0;
    struct result *const result =
        report_add(report, agrees ? OUTCOME_PASSED : OUTCOME_FAILED, comparison->frames,
                   "%s against %s", subject, comparison->sides[1]);
    cJSON *const details = result->details;
    add_text(details, "game", subject);
    cJSON_AddItemToObject(details, "sides", cJSON_CreateStringArray(comparison->sides, 2));
    add_text(details, "on", comparison->description);
    add_text(details, "compared", comparison->compared);
    add_text(details, "unit", comparison->unit);
    add_text(details, "not_compared", comparison->left_out);
    cJSON_AddNumberToObject(details, "pictures", (double)comparison->pictures);
    cJSON_AddNumberToObject(details, "divergent_frames", (double)comparison->divergent_frames);
    if (comparison->has_cycles) {
        cJSON_AddNumberToObject(details, "worst", comparison->worst_cycles);
        cJSON_AddNumberToObject(details, "missed_frames", comparison->missed_frames);
    }
    if (comparison->free_cycles > 0) {
        cJSON_AddNumberToObject(details, "free_cycles", comparison->free_cycles);
    }
    if (agrees) {
        result_print(result, "%s: %s and %s agree on %" PRIu64 " %s%s\n", subject,
                     comparison->sides[0], comparison->sides[1], comparison->frames,
                     unit_of(comparison), plural(comparison->frames));
        tell_scope(result, comparison);
        return result;
    }
    tell_divergence(result, subject, comparison, replay);
    detail_divergence(details, comparison, replay);
    for (size_t side = 0; side < 2; ++side) {
        result->screens[side] = comparison->screens[side];
        comparison->screens[side] = NULL;
    }
    return result;
}
