/* The host against a trace. */
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

#include "capture/diff.h"
#include "trace/spelling.h"

/* A column of the file that is one of the game's. */
struct pairing {
    size_t place;
    struct column column;
};

struct run {
    struct follower follower;
    struct csv *csv;
    size_t frame_column;
    size_t joy_column;
    size_t typed_column;
    size_t command_column;
    struct pairing *pairings;
    size_t pairing_count;
    uint64_t rows;
    int64_t last_number; /* in the frame column */
    int64_t shift;       /* from those numbers to the model's frames */
    struct script_step step;
};

/* A map's labels may be a trace's column names: room_bits_3 is then taken_3. */
static bool find_mapped(const struct run *run, const char *name, struct column *column)
{
    const cJSON *const root = run->follower.request->map.root;
    for (const cJSON *item = root != NULL ? root->child : NULL; item != NULL; item = item->next) {
        const char *const label =
            cJSON_GetStringValue(cJSON_IsObject(item) ? cJSON_GetObjectItem(item, "label") : item);
        char ours[2 * FIELD_NAME_SIZE];
        if (label != NULL && item->string != NULL && strncasecmp(name, label, strlen(label)) == 0) {
            snprintf(ours, sizeof ours, "%s%s", item->string, name + strlen(label));
            if (column_find(run->follower.game, ours, column)) {
                return true;
            }
        }
    }
    return false;
}

static bool pair_columns(struct run *run, struct error *error)
{
    const struct csv *const csv = run->csv;
    struct follower *const follower = &run->follower;
    for (size_t place = 0; place < csv->column_count; ++place) {
        const char *const name = csv->names[place];
        struct pairing *const pairing = &run->pairings[run->pairing_count];
        pairing->place = place;
        if (place == run->frame_column || place == run->joy_column || place == run->typed_column ||
            place == run->command_column) {
            continue;
        }
        if (find_mapped(run, name, &pairing->column) ||
            column_find(follower->game, name, &pairing->column)) {
            ++run->pairing_count;
        } else if (*name == '\0' || follower->request->map.root != NULL) {
            list_add(&follower->left_out, "the file's column %zu '%.40s'", place + 1, name);
        } else {
            return LINES_FAIL(csv->lines, error,
                              "column %zu, '%.40s', is no field of %s. Remove it, or pair the "
                              "columns with fields in a --map",
                              place + 1, name, follower->game->name);
        }
    }
    return run->pairing_count > 0 ||
           LINES_FAIL(csv->lines, error, "no column is a field of %s", follower->game->name);
}

static bool read_input(const struct run *run, struct game_input *input, struct error *error)
{
    const struct csv *const csv = run->csv;
    int64_t joy = 0;
    if (run->joy_column != CSV_NO_COLUMN &&
        !csv_number(csv, run->joy_column, 0, JOY_ALL, &joy, error)) {
        return false;
    }
    *input = (struct game_input){.joy = (uint8_t)joy};
    char *const keys = run->typed_column != CSV_NO_COLUMN ? csv->cells[run->typed_column] : NULL;
    if (keys == NULL || *keys == '\0') {
        return true;
    }
    struct error cause;
    if (!keys_from_text(keys, &cause)) {
        return LINES_FAIL(csv->lines, error, "%s", cause.message);
    }
    if (strlen(keys) > INPUT_MAX_KEYS) {
        return LINES_FAIL(csv->lines, error, "a frame has %d keys at most", INPUT_MAX_KEYS);
    }
    input->key_count = (uint8_t)strlen(keys);
    memcpy(input->keys, keys, input->key_count);
    return true;
}

/* The row's own input is the script, so memory does not grow with the trace. */
static bool play_step(struct run *run, struct error *error)
{
    follower_set_input(&run->follower, &(struct script){&run->step, .count = 1});
    const bool is_line = run->step.line != NULL;
    for (bool goes_on = true; goes_on;) {
        goes_on = follower_step(&run->follower, error) && is_line &&
                  !input_has_ended_line(&run->follower.playback.stream);
    }
    return !run->follower.playback.failed;
}

static bool read_frame(struct run *run, uint64_t *frame, struct error *error)
{
    const struct capture_request *const request = run->follower.request;
    int64_t number = 0;
    if (!csv_number(run->csv, run->frame_column, 0, MAX_FRAMES, &number, error)) {
        return false;
    }
    if (run->rows == 0 && request->has_frame) {
        run->shift = (int64_t)request->frame - number;
    }
    if (run->rows > 0 && number <= run->last_number) {
        return LINES_FAIL(run->csv->lines, error,
                          "frame %" PRId64 " follows frame %" PRId64 ": the frames must rise",
                          number, run->last_number);
    }
    run->last_number = number;
    *frame = (uint64_t)(number + run->shift);
    return true;
}

static bool go_to_frame(struct run *run, uint64_t frame, struct error *error)
{
    struct follower *const follower = &run->follower;
    const struct playback *const playback = &follower->playback;
    if (!read_input(run, &run->step.input, error)) {
        return false;
    }
    if (frame == 0) {
        return true;
    }
    if (follower->request->plan == NULL) {
        return frame == playback->frame + 1
                   ? play_step(run, error)
                   : LINES_FAIL(run->csv->lines, error,
                                "this is frame %" PRIu64 ", so the trace lacks the input of frame "
                                "%" PRIu64 ": give the whole of it with --script",
                                frame, playback->frame + 1);
    }
    if (!follower_go_to(follower, frame, error)) {
        const struct error cause = *error;
        return !playback->failed && LINES_FAIL(run->csv->lines, error, "%s", cause.message);
    }
    if (run->joy_column != CSV_NO_COLUMN && run->step.input.joy != playback->input->joy) {
        differences_add(&follower->found, PART_STATE, 0, playback->input->joy, run->step.input.joy,
                        "joy");
    }
    return true;
}

/* Plays the script to the end of its next line, passing over any bare RETURN that the row lacks. */
static bool follow_script(struct run *run, const char *command, struct error *error)
{
    const struct input_stream *const stream = &run->follower.playback.stream;
    while (follower_step(&run->follower, error)) {
        if (input_has_ended_line(stream) && (*stream->step.line != '\0' || *command == '\0')) {
            return strcmp(stream->step.line, command) == 0 ||
                   LINES_FAIL(run->csv->lines, error,
                              "the command is '%.40s', but the script types '%.40s' here", command,
                              stream->step.line);
        }
    }
    return !run->follower.playback.failed &&
           LINES_FAIL(run->csv->lines, error, "the script ends before this command");
}

static bool go_to_command(struct run *run, struct error *error)
{
    char *const command = run->csv->cells[run->command_column];
    struct error cause;
    if (!keys_from_text(command, &cause)) {
        return LINES_FAIL(run->csv->lines, error, "%s", cause.message);
    }
    if (run->follower.request->plan != NULL) {
        return follow_script(run, command, error);
    }
    /* Such a trace begins past the title. */
    run->step.line = "";
    if (run->rows == 0 && !play_step(run, error)) {
        return false;
    }
    run->step.line = command;
    return play_step(run, error);
}

/* In hex, a signed field is often written as its bytes: $FF is -1. */
static bool read_value(const struct run *run, const struct pairing *pairing, int64_t *value,
                       struct error *error)
{
    const struct field *const field = pairing->column.field;
    const char *const cell = run->csv->cells[pairing->place];
    if (!csv_number(run->csv, pairing->place, -INT64_MAX, INT64_MAX, value, error)) {
        return false;
    }
    if (field != NULL && field->is_signed && strpbrk(cell, "$xX") != NULL &&
        *value > field_max(field) && *value < -2 * field_min(field)) {
        *value += 2 * field_min(field);
    }
    return true;
}

/* A last cell that is only the start of the model's number is no finding about the game. */
static bool check_whole(struct run *run, struct error *error)
{
    const struct pairing *const last = &run->pairings[run->pairing_count - 1];
    const char *const cell = run->csv->cells[last->place];
    char ours[24];
    snprintf(ours, sizeof ours, "%" PRId64, follower_value(&run->follower, &last->column));
    return last->place + 1 < run->csv->column_count || strlen(cell) >= strlen(ours) ||
           strncmp(cell, ours, strlen(cell)) != 0 ||
           LINES_FAIL(run->csv->lines, error, "the file seems to be cut off in its last cell");
}

static bool compare_row(struct run *run, struct error *error)
{
    struct follower *const follower = &run->follower;
    const struct csv *const csv = run->csv;
    const struct pairing *const end = run->pairings + run->pairing_count;
    if (!csv->lines->is_terminated && !check_whole(run, error)) {
        return false;
    }
    for (const struct pairing *pairing = run->pairings; pairing < end; ++pairing) {
        int64_t value = csv->plain[pairing->place];
        if (value < 0 && *csv->cells[pairing->place] == '\0') {
            continue;
        }
        if (value < 0 && !read_value(run, pairing, &value, error)) {
            return false;
        }
        follower_compare(follower, &pairing->column, value);
    }
    if (follower_count(follower)) {
        buffer_print(&follower->blame, "the row is %s:%" PRIu64, csv->lines->path,
                     csv->lines->number);
        if (run->frame_column == CSV_NO_COLUMN) {
            buffer_print(&follower->blame, ", after the command '%s'",
                         csv->cells[run->command_column]);
        } else if (follower->playback.frame == 0) {
            buffer_print(&follower->blame,
                         "\nif its frame 0 follows the first step, give --frame 1");
        }
    }
    return true;
}

static bool compare_rows(struct run *run, struct error *error)
{
    struct follower *const follower = &run->follower;
    const bool has_frames = run->frame_column != CSV_NO_COLUMN;
    if (!has_frames && follower->game->module->game->prompt == NULL) {
        return LINES_FAIL(run->csv->lines, error, "%s has no keyboard to type commands on",
                          follower->game->name);
    }
    if (!has_frames && follower->request->has_frame) {
        return LINES_FAIL(run->csv->lines, error, "a trace of commands has no use for --frame");
    }
    for (; !follower_is_done(follower) && csv_next(run->csv, error); ++run->rows) {
        uint64_t frame = follower->playback.frame + 1;
        if (has_frames && !read_frame(run, &frame, error)) {
            return false;
        }
        if (follower_is_past_end(follower, frame)) {
            return true;
        }
        if (!(has_frames ? go_to_frame(run, frame, error) : go_to_command(run, error)) ||
            !compare_row(run, error)) {
            return false;
        }
    }
    return !run->csv->lines->failed &&
           (run->rows > 0 || LINES_FAIL(run->csv->lines, error, "the trace has no rows"));
}

bool diff_with_trace(const struct capture_request *request, struct csv *trace,
                     struct capture_finding *finding, struct error *error)
{
    struct run run = {.csv = trace,
                      .frame_column = csv_column(trace, "frame"),
                      .joy_column = csv_column(trace, "joy"),
                      .typed_column = csv_column(trace, "typed"),
                      .command_column = csv_column(trace, "command"),
                      .step = {.frames = 1}};
    if (!follower_open(&run.follower, request, false, finding, error)) {
        return false;
    }
    finding->comparison.unit = run.frame_column == CSV_NO_COLUMN ? "command" : NULL;
    list_add(&run.follower.description, "a trace%s",
             request->plan == NULL ? " played from its own input" : "");
    run.pairings = memory_new(trace->column_count, sizeof *run.pairings);
    const bool ok = pair_columns(&run, error) && compare_rows(&run, error);
    free(run.pairings);
    return follower_close(&run.follower, ok, error);
}
