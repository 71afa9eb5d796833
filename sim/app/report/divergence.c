#include "app/report/divergence.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "app/report/blame.h"
#include "app/report/coverage.h"
#include "app/report/programs.h"
#include "app/report/scans.h"
#include "app/report/timing.h"
#include "base/json.h"
#include "base/text.h"
#include "formats/trace/spelling.h"

static const char *unit_of(const struct comparison *comparison)
{
    return comparison->counts_commands ? "command" : "frame";
}

/* Frees the text. */
static void give_text(cJSON *object, const char *key, char *text)
{
    json_add_text(object, key, text);
    free(text);
}

/* One of the result's details, if it has it. */
static void print_detail(struct result *result, const char *label, const char *key)
{
    const char *const text = json_text(result->details, key);
    if (text != NULL && *text != '\0') {
        result_print(result, "%s: %s\n", label, text);
    }
}

char *divergence_summary(const struct divergence *divergence)
{
    const char *const name = divergence->differences.kept[0].name;
    switch (divergence->kind) {
    case DIVERGENCE_FAULT:
        return memory_printf("%s %s", divergence->target, divergence->fault.message);
    case DIVERGENCE_BUDGET:
        return memory_printf("the frame takes %" PRIu32 " cycles, and the budget is %" PRIu32,
                             divergence->cycles, divergence->budget);
    case DIVERGENCE_LATE:
        return memory_printf("the frame takes %" PRIu32
                             " cycles, and its step shares a scan with the "
                             "draw before it. If it may take its time, call frame_mark_load()",
                             divergence->cycles);
    case DIVERGENCE_PIXELS:
        return pixels_summary(&divergence->pixels);
    case DIVERGENCE_TYPING:
        return memory_printf("%s is '%s' in one, and '%s' in the other", name, divergence->texts[0],
                             divergence->texts[1]);
    default:
        return memory_printf("%s", name);
    }
}

/* Two builds are their own subject. */
static void print_sides(struct result *result, const char *subject,
                        const struct comparison *comparison)
{
    result_print(result, "%s%s%s and %s", comparison->is_of_builds ? "" : subject,
                 comparison->is_of_builds ? "" : ": ", comparison->sides[0], comparison->sides[1]);
}

static void print_stepping(struct result *result, const struct comparison *comparison)
{
    static const char *const endings[] = {[ENDING_BASIC] = "returned to BASIC",
                                          [ENDING_STOPPED] = "stopped, in a jump to itself",
                                          [ENDING_SILENT] = "asked for no input for ten minutes"};
    if (comparison->ending != ENDING_NONE && comparison->divergent_frames == 0) {
        result_print(result, "  the run ends there: each has %s\n", endings[comparison->ending]);
        cJSON_AddStringToObject(result->details, "ending", endings[comparison->ending]);
    }
    if (comparison->has_dropped_sync) {
        result_print(result, "  --sync was set aside, since the program does not pass it once a "
                             "frame: frames end where it asks for input\n");
    }
}

static void print_agreement(struct result *result, const char *subject,
                            const struct comparison *comparison)
{
    print_sides(result, subject, comparison);
    result_print(result, " agree on %" PRIu64 " %s%s\n  compared: %s", comparison->frames,
                 unit_of(comparison), plural_of(comparison->frames),
                 cJSON_GetObjectItem(result->details, "compared")->valuestring);
    if (comparison->pictures > 0) {
        result_print(result, "; %" PRIu64 " picture%s", comparison->pictures,
                     plural_of(comparison->pictures));
    }
    result_print(result, "\n");
    print_detail(result, "  not compared", "not_compared");
    if (comparison->free_cycles > 0) {
        result_print(result,
                     "  cycles: %d left to the game in every frame; its worst took %" PRIu32 "\n",
                     comparison->free_cycles, comparison->worst_cycles);
    }
    print_stepping(result, comparison);
    scan_counts_print(&comparison->scans, &result->text);
    frame_counts_print(&comparison->counts, &result->text);
    print_detail(result, "  on", "on");
    print_detail(result, "  model", "model");
}

static void print_heading(struct result *result, const char *subject,
                          const struct comparison *comparison)
{
    const struct divergence *const divergence = &comparison->divergence;
    if (divergence_is_of_time(divergence)) {
        result_print(result, "%s: frame %" PRIu64 " is %s on %s, on %s\n", subject,
                     divergence->frame,
                     divergence->kind == DIVERGENCE_LATE ? "a scan late" : "over budget",
                     model_title(comparison->model), comparison->sides[1]);
        return;
    }
    /* Only a run of the game can say on which frame a command ends. */
    print_sides(result, subject, comparison);
    result_print(result, " diverge at %s %" PRIu64,
                 divergence->has_input ? "frame" : unit_of(comparison), divergence->frame);
    if (divergence->has_input) {
        char joy[JOY_NAME_SIZE];
        char keys[INPUT_MAX_KEYS * KEY_SPELLING_SIZE + 1];
        const uint16_t sticks = input_sticks(&divergence->input);
        keys_to_text(divergence->input.keys, divergence->input.key_count, keys);
        result_print(result, " (joy %s%s%s)", sticks != 0 ? joy_name(sticks, joy) : "none",
                     *keys != '\0' ? ", keys " : "", keys);
    }
    if (divergence->frame == 0 && divergence->kind == DIVERGENCE_PIXELS) {
        result_print(result, ", in the first picture\n");
    } else if (divergence->frame == 0) {
        result_print(result, comparison->is_of_machines ? ", before RUN\n"
                             : comparison->is_of_builds ? ", before any input\n"
                                                        : ", in game_init\n");
    } else {
        result_print(result, ", after %" PRIu64 " equal %s%s\n", comparison->equal_frames,
                     unit_of(comparison), plural_of(comparison->equal_frames));
    }
}

static int at_least(int width, const char *text)
{
    return (int)strlen(text) > width ? (int)strlen(text) : width;
}

static void print_differences(struct result *result, const struct comparison *comparison)
{
    const struct differences *const found = &comparison->divergence.differences;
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

static void print_rows(const struct comparison *comparison, struct buffer *text)
{
    const struct row_place *const rows = comparison->rows;
    if (rows[0].path != NULL) {
        buffer_print(text, "the rows are %s:%" PRIu64 " and %s:%" PRIu64 "\n", rows[0].path,
                     rows[0].line, rows[1].path, rows[1].line);
        return;
    }
    buffer_print(text, "the %s is %s", comparison->is_dump ? "dump" : "row", rows[1].path);
    if (rows[1].line > 0) {
        buffer_print(text, ":%" PRIu64, rows[1].line);
    }
    if (comparison->command != NULL) {
        buffer_print(text, ", after the command '%s'", comparison->command);
    } else if (!comparison->is_dump && comparison->divergence.frame == 0) {
        buffer_print(text, "\nif its frame 0 follows the first step, give --frame 1");
    }
    buffer_print(text, "\n");
}

/* A status line, which two programs may well word differently, is at the top or the bottom. */
static void suggest_rows(const struct differences *found, struct buffer *text)
{
    const uint32_t row = found->kept[0].offset % SCREEN_SIZE / SCREEN_COLUMNS;
    bool is_alone = found->count <= DIFFERENCES_KEPT && (row == 0 || row == SCREEN_ROWS - 1);
    for (size_t at = 0; is_alone && at < found->count; ++at) {
        const struct difference *const difference = &found->kept[at];
        is_alone = difference->part == PART_BANK && difference->array == BANK_SCREEN &&
                   difference->offset % SCREEN_SIZE / SCREEN_COLUMNS == row;
    }
    if (is_alone) {
        buffer_print(text, "only row %u differs: --rows %s leaves it out\n", (unsigned)row,
                     row == 0 ? "1-24" : "0-23");
    }
}

/* Where to look: in the source, or in the file or the foreign program's memory. */
static void print_causes(const struct comparison *comparison, const struct blame *blame,
                         struct buffer *text)
{
    const struct differences *const found = &comparison->divergence.differences;
    if (comparison->rows[1].path != NULL) {
        print_rows(comparison, text);
    }
    if (found->count > 0 && found->kept[0].address != 0 && !comparison->is_of_builds) {
        buffer_print(text, "%s is read from $%04X%s\n", found->kept[0].name, found->kept[0].address,
                     found->kept[0].is_widened ? ", as two bytes since the next label is two on: "
                                                 "\"width\": 1 in a map reads one"
                                               : "");
    }
    if (found->count > 0 && comparison->is_partial) {
        suggest_rows(found, text);
    }
    if (blame != NULL) {
        blame_print(blame, text);
    }
    if (comparison->programs != NULL) {
        program_blame_print(comparison->programs, comparison, text);
    }
}

static cJSON *add_divergence(cJSON *details, const struct comparison *comparison)
{
    static const char *const parts[] = {"state",  "bank",    "colour", "vic",  "sid",
                                        "raster", "machine", "pixels", "state"};
    const struct divergence *const divergence = &comparison->divergence;
    const bool has_table =
        divergence->kind == DIVERGENCE_VALUES || divergence->kind == DIVERGENCE_PIXELS;
    cJSON *const object = cJSON_AddObjectToObject(details, "divergence");
    cJSON_AddNumberToObject(object, "frame", (double)divergence->frame);
    cJSON_AddStringToObject(object, "kind", divergence_kind_name(divergence));
    if (divergence->has_input) {
        cJSON_AddNumberToObject(object, "joy", divergence->input.joy);
    }
    if (divergence->has_input && divergence->input.joy2 != 0) {
        cJSON_AddNumberToObject(object, "joy2", divergence->input.joy2);
    }
    cJSON_AddNumberToObject(object, "equal_frames", (double)comparison->equal_frames);
    cJSON_AddNumberToObject(object, "difference_count",
                            has_table ? (double)divergence->differences.count : 0);
    cJSON *const list = cJSON_AddArrayToObject(object, "differences");
    for (size_t at = 0; has_table && at < differences_kept(&divergence->differences); ++at) {
        const struct difference *const difference = &divergence->differences.kept[at];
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
    if (divergence->kind == DIVERGENCE_PIXELS) {
        cJSON_AddNumberToObject(object, "raster_line", divergence->pixels.line);
        cJSON_AddNumberToObject(object, "pixel_count", divergence->pixels.count);
    }
    give_text(object, "fault",
              divergence->kind == DIVERGENCE_VALUES ? NULL : divergence_summary(divergence));
    return object;
}

static void report_divergence(struct result *result, const char *subject,
                              const struct comparison *comparison, const struct blame *blame,
                              const char *replay)
{
    cJSON *const object = add_divergence(result->details, comparison);
    print_heading(result, subject, comparison);
    if (comparison->divergence.kind == DIVERGENCE_VALUES) {
        print_differences(result, comparison);
    } else if (comparison->is_of_builds) {
        result_print(result, "  %s %s\n", comparison->sides[comparison->divergence.side],
                     comparison->divergence.fault.message);
    } else {
        result_print(result, "  %s\n", cJSON_GetObjectItem(object, "fault")->valuestring);
    }
    if (comparison->frames > comparison->equal_frames + 1) {
        result_print(result, "they differ on %" PRIu64 " of %" PRIu64 " %ss\n",
                     comparison->divergent_frames, comparison->frames, unit_of(comparison));
    }
    struct buffer causes = {0};
    print_causes(comparison, blame, &causes);
    if (causes.size > 0) {
        result_print(result, "%s", (const char *)causes.bytes);
        causes.bytes[causes.size - 1] = '\0';
    }
    give_text(object, "blame", (char *)causes.bytes);
    if (blame != NULL) {
        cJSON_AddItemToObject(object, "source", blame_places_to_json(blame));
    } else if (comparison->programs != NULL) {
        cJSON_AddItemToObject(object, "source", program_blame_to_json(comparison->programs));
        cJSON_AddBoolToObject(object, "reads_clock", comparison->programs->is_of_timing);
    }
    print_stepping(result, comparison);
    print_detail(result, "not compared", "not_compared");
    if (comparison->is_partial || comparison->is_of_machines) {
        print_detail(result, "on", "on");
    }
    if (comparison->has_model) {
        result_print(result, "model:   %s\n", model_timing(comparison->model).name);
    }
    if (replay != NULL) {
        result_print(result, "replay:  %s\n", replay);
    }
    json_add_text(object, "replay", replay);
    if (comparison->history != NULL) {
        cJSON_AddItemToObject(object, "history", cJSON_Duplicate(comparison->history, true));
    }
}

static void add_frames(cJSON *details, const struct comparison *comparison)
{
    const struct alignment *const alignment = comparison->alignment;
    cJSON_AddNumberToObject(details, "first_frame", (double)comparison->first_frame);
    cJSON_AddNumberToObject(details, "last_frame", (double)comparison->last_frame);
    if (alignment != NULL && alignment->run_count > 0) {
        cJSON *const matches = cJSON_AddArrayToObject(details, "matches");
        for (size_t at = 0; at < alignment->run_count; ++at) {
            const double run[] = {(double)alignment->runs[at].first,
                                  (double)alignment->runs[at].last};
            cJSON_AddItemToArray(matches, cJSON_CreateDoubleArray(run, 2));
        }
    }
}

struct result *report_add_comparison(struct report *report, const char *subject,
                                     struct comparison *comparison, const struct blame *blame,
                                     const char *replay)
{
    const bool agrees = comparison->divergent_frames == 0;
    struct result *const result =
        report_add(report, agrees ? OUTCOME_PASSED : OUTCOME_FAILED, comparison->frames,
                   "%s against %s", subject, comparison->sides[1]);
    cJSON *const details = result->details;
    json_add_text(details, "game", subject);
    cJSON_AddItemToObject(details, "sides", cJSON_CreateStringArray(comparison->sides, 2));
    give_text(details, "on", coverage_description(comparison));
    json_add_text(details, "model",
                  comparison->has_model ? model_timing(comparison->model).name : NULL);
    give_text(details, "compared", coverage_compared(comparison));
    json_add_text(details, "unit", comparison->counts_commands ? "command" : NULL);
    give_text(details, "not_compared", coverage_left_out(comparison));
    cJSON_AddNumberToObject(details, "pictures", (double)comparison->pictures);
    scan_counts_to_json(&comparison->scans, details);
    cJSON_AddNumberToObject(details, "divergent_frames", (double)comparison->divergent_frames);
    if (comparison->is_of_builds) {
        cJSON_AddNumberToObject(details, "emulated_scans", (double)comparison->emulated_scans);
    }
    if (comparison->has_cycles) {
        cJSON_AddNumberToObject(details, "worst", comparison->worst_cycles);
        frame_counts_to_json(&comparison->counts, details);
    }
    if (comparison->free_cycles > 0) {
        cJSON_AddNumberToObject(details, "free_cycles", comparison->free_cycles);
    }
    if (comparison->is_partial) {
        add_frames(details, comparison);
    }
    if (agrees) {
        print_agreement(result, subject, comparison);
        return result;
    }
    report_divergence(result, subject, comparison, blame, replay);
    for (size_t side = 0; side < 2; ++side) {
        result->screens[side] = comparison->screens[side];
        comparison->screens[side] = NULL;
    }
    return result;
}
