#include "formats/trace/reader.h"

#include <inttypes.h>
#include <string.h>

#include "formats/trace/spelling.h"

bool trace_is_header(const char *line)
{
    return csv_is_header(line, "frame") || csv_is_header(line, "command");
}

bool trace_begin(struct trace_reader *trace, struct lines *lines, struct error *error)
{
    *trace = (struct trace_reader){.joy2_column = CSV_NO_COLUMN};
    if (!csv_begin(&trace->csv, lines, error)) {
        return false;
    }
    trace->frame_column = csv_column(&trace->csv, "frame");
    trace->joy_column = csv_column(&trace->csv, "joy");
    trace->typed_column = csv_column(&trace->csv, "typed");
    trace->command_column = csv_column(&trace->csv, "command");
    return true;
}

void trace_set_inputs(struct trace_reader *trace, uint8_t inputs)
{
    if ((inputs & INPUTS_JOY2) != 0) {
        trace->joy2_column = csv_column(&trace->csv, "joy2");
    }
}

bool trace_next(struct trace_reader *trace, struct error *error)
{
    struct lines *const lines = trace->csv.lines;
    if (!csv_next(&trace->csv, error)) {
        return false;
    }
    int64_t frame = (int64_t)trace->frame + 1;
    const bool ok = (trace_counts_commands(trace) ||
                     csv_number(&trace->csv, trace->frame_column, 0, MAX_FRAMES, &frame, error)) &&
                    (trace->rows == 0 || (uint64_t)frame > trace->frame ||
                     LINES_FAIL(lines, error,
                                "frame %" PRId64 " follows frame %" PRIu64 ": the frames must rise",
                                frame, trace->frame));
    lines->failed = !ok;
    trace->frame = (uint64_t)frame;
    ++trace->rows;
    return ok;
}

static bool read_keys(const struct csv *csv, size_t column, struct error *error)
{
    return keys_from_text(csv->cells[column], error) || lines_locate(csv->lines, error);
}

static bool read_joy(const struct csv *csv, size_t column, uint8_t *joy, struct error *error)
{
    int64_t number = 0;
    const bool ok = column == CSV_NO_COLUMN || csv_number(csv, column, 0, JOY_ALL, &number, error);
    *joy = (uint8_t)number;
    return ok;
}

bool trace_read_input(struct trace_reader *trace, struct script_step *step, struct error *error)
{
    const struct csv *const csv = &trace->csv;
    *step = (struct script_step){.frames = 1};
    if (trace_counts_commands(trace)) {
        step->line = csv->cells[trace->command_column];
        return read_keys(csv, trace->command_column, error);
    }
    if (!read_joy(csv, trace->joy_column, &step->input.joy, error) ||
        !read_joy(csv, trace->joy2_column, &step->input.joy2, error)) {
        return false;
    }
    if (trace->typed_column == CSV_NO_COLUMN || *csv->cells[trace->typed_column] == '\0') {
        return true;
    }
    const char *const keys = csv->cells[trace->typed_column];
    if (!read_keys(csv, trace->typed_column, error)) {
        return false;
    }
    if (strlen(keys) > INPUT_MAX_KEYS) {
        return LINES_FAIL(csv->lines, error, "a frame has %d keys at most", INPUT_MAX_KEYS);
    }
    step->input.key_count = (uint8_t)strlen(keys);
    memcpy(step->input.keys, keys, step->input.key_count);
    return true;
}
