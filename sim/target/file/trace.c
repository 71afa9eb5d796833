/* A trace, as a target. With a game, its columns take the names of the game's fields. */
#include <stdlib.h>
#include <strings.h>

#include "target/file/file.h"

struct trace_target {
    struct target target;
    struct trace_reader *reader;
    const struct game *game; /* or NULL */
    struct column *columns;
    struct cell {
        size_t place;              /* in the file's row */
        const struct field *field; /* that it is of, or NULL */
    } * cells;                     /* beside the columns */
    int64_t *values;
    struct snapshot snapshot;
};

/* A map's labels may be a trace's column names: room_bits_3 is then taken_3. */
static bool find_mapped(const struct schema *schema, const cJSON *map, const char *name,
                        struct column *column)
{
    for (const cJSON *item = map != NULL ? map->child : NULL; item != NULL; item = item->next) {
        const char *const label =
            cJSON_GetStringValue(cJSON_IsObject(item) ? cJSON_GetObjectItem(item, "label") : item);
        char ours[2 * FIELD_NAME_SIZE];
        if (label != NULL && item->string != NULL && strncasecmp(name, label, strlen(label)) == 0) {
            snprintf(ours, sizeof ours, "%s%s", item->string, name + strlen(label));
            if (schema_find(schema, ours, column)) {
                return true;
            }
        }
    }
    return false;
}

static bool name_column(const struct trace_target *trace, const cJSON *map, const char *name,
                        struct column *column)
{
    if (trace->game == NULL) {
        snprintf(column->name, sizeof column->name, "%s", name);
        return *name != '\0';
    }
    const struct schema schema = schema_of_game(trace->game);
    return find_mapped(&schema, map, name, column) || schema_find(&schema, name, column);
}

/* With no game to take it as input, the joystick is a column like any other. */
static bool read_header(struct trace_target *trace, const cJSON *map, struct error *error)
{
    const struct trace_reader *const reader = trace->reader;
    const struct csv *const csv = &reader->csv;
    uint32_t count = 0;
    for (size_t place = 0; place < csv->column_count; ++place) {
        const char *const name = csv->names[place];
        struct column *const column = &trace->columns[count];
        if (place == reader->frame_column || place == reader->typed_column ||
            place == reader->command_column || place == reader->joy2_column ||
            (place == reader->joy_column && trace->game)) {
            continue;
        }
        if (name_column(trace, map, name, column)) {
            trace->cells[count] = (struct cell){place, column->field};
            column->field = NULL;
            column->is_input = place == reader->joy_column ||
                               (trace->game == NULL && strcasecmp(name, "joy2") == 0);
            column->index = count++;
        } else if (*name == '\0' || map != NULL || strcasecmp(name, "joy2") == 0) {
            buffer_list(&trace->target.left_out, "the file's column %zu '%.40s'", place + 1, name);
        } else {
            return LINES_FAIL(csv->lines, error,
                              "column %zu, '%.40s', is no field of %s. Remove it, or pair the "
                              "columns with fields in a --map",
                              place + 1, name, trace->game->name);
        }
    }
    trace->target.schema = (struct schema){NULL, trace->columns, count};
    if (trace->game == NULL) {
        return true;
    }
    if (count == 0) {
        return LINES_FAIL(csv->lines, error, "no column is a field of %s", trace->game->name);
    }
    return !trace_counts_commands(reader) || trace->game->module->game->prompt != NULL ||
           LINES_FAIL(csv->lines, error, "%s has no keyboard to type commands on",
                      trace->game->name);
}

static bool trace_step(struct target *target, const struct game_input *unused, struct error *error)
{
    (void)unused;
    struct trace_target *const trace = (struct trace_target *)target;
    struct trace_reader *const reader = trace->reader;
    struct recording *const recording = target->recording;
    if (!trace_next(reader, error)) {
        recording->has_ended = !reader->csv.lines->failed;
        return false;
    }
    target->frame = reader->frame + (uint64_t)recording->shift;
    recording->line = reader->csv.lines->number;
    if (trace->game != NULL) {
        return trace_read_input(reader, &recording->input, error);
    }
    const size_t text = recording->counts_commands ? reader->command_column : reader->typed_column;
    if (text != CSV_NO_COLUMN) {
        recording->text_name = recording->counts_commands ? "command" : "typed";
        recording->text = reader->csv.cells[text];
    }
    return true;
}

/* In hex, a signed field is often written as its bytes: $FF is -1. */
static bool read_cell(const struct csv *csv, struct cell cell, int64_t *value, struct error *error)
{
    const struct field *const field = cell.field;
    if (*csv->cells[cell.place] == '\0') {
        *value = NO_VALUE;
        return true;
    }
    if (!csv_number(csv, cell.place, -INT64_MAX, INT64_MAX, value, error)) {
        return false;
    }
    if (field != NULL && field->is_signed && strpbrk(csv->cells[cell.place], "$xX") != NULL &&
        *value > field_max(field) && *value < -2 * field_min(field)) {
        *value += 2 * field_min(field);
    }
    return true;
}

static const struct snapshot *trace_read(struct target *target, struct error *error)
{
    struct trace_target *const trace = (struct trace_target *)target;
    const struct csv *const csv = &trace->reader->csv;
    const size_t count = target->schema.count;
    bool is_blank = true;
    for (size_t at = 0; at < count; ++at) {
        const struct cell cell = trace->cells[at];
        int64_t *const value = &trace->values[at];
        *value = csv->plain[cell.place];
        if (*value < 0 && !read_cell(csv, cell, value, error)) {
            return NULL;
        }
        is_blank &= *value == NO_VALUE || trace->columns[at].is_input;
    }
    target->recording->is_blank = is_blank;
    if (!csv->lines->is_terminated && count > 0 &&
        trace->cells[count - 1].place + 1 == csv->column_count) {
        target->recording->open_cell = csv->cells[csv->column_count - 1];
    }
    return &trace->snapshot;
}

static void trace_close(struct target *target)
{
    struct trace_target *const trace = (struct trace_target *)target;
    recording_free(target->recording);
    free(trace->columns);
    free(trace->cells);
    free(trace->values);
    free(trace);
}

struct target *trace_target_open(struct recording *recording, const struct target_options *options,
                                 struct error *error)
{
    static const struct target_type type = {"trace", SUBJECT_TRACE, .step = trace_step,
                                            .read = trace_read, .close = trace_close};
    struct trace_reader *const reader = &recording->capture.trace;
    trace_set_inputs(reader, options->game != NULL ? options->game->module->game->inputs : 0);
    const size_t width = reader->csv.column_count;
    struct trace_target *const trace = memory_new(1, sizeof *trace);
    *trace = (struct trace_target){.target = {&type, "a trace", .recording = recording},
                                   .reader = reader,
                                   .game = options->game,
                                   .columns = memory_new(width, sizeof *trace->columns),
                                   .cells = memory_new(width, sizeof *trace->cells),
                                   .values = memory_new(width, sizeof *trace->values)};
    trace->snapshot.values = trace->values;
    recording->kind = SUBJECT_TRACE;
    recording->counts_commands = trace_counts_commands(reader);
    recording->has_input = trace_has_input(reader);
    recording->has_joy = reader->joy_column != CSV_NO_COLUMN && !recording->counts_commands;
    recording->has_joy2 = reader->joy2_column != CSV_NO_COLUMN && !recording->counts_commands;
    if (read_header(trace, options->foreign->map.root, error) &&
        trace_step(&trace->target, NULL, error)) {
        return &trace->target;
    }
    if (recording->has_ended) {
        (void)LINES_FAIL(reader->csv.lines, error, "the trace has no rows");
    }
    target_close(&trace->target);
    return NULL;
}
