#include "formats/trace/writer.h"

#include <stdlib.h>
#include <string.h>

#include "base/lines.h"
#include "formats/trace/spelling.h"

enum {
    NUMBER_SIZE = 22, /* a sign, 20 digits and a comma */
    TYPED_SIZE = INPUT_MAX_KEYS * KEY_SPELLING_SIZE + 1,
    LEADING_NUMBERS = 3 + TYPED_SIZE / NUMBER_SIZE + 1 /* room for frame, joy, joy2 and typed */
};

bool trace_open(struct trace_writer *writer, const char *path, const char *const *names,
                size_t count, uint8_t inputs, struct error *error)
{
    *writer = (struct trace_writer){.column_count = count, .inputs = inputs};
    size_t header_length = sizeof "frame,joy,joy2,typed";
    for (size_t at = 0; at < count; ++at) {
        header_length += 1 + strlen(names[at]);
    }
    if (header_length > LINES_MAX_LENGTH) {
        return FAIL(
            error, STATUS_BAD_INPUT,
            "a trace of %zu columns would be too wide to read back: mark the big arrays HIDDEN",
            count);
    }
    if (!output_open(&writer->output, path, error)) {
        return false;
    }
    writer->row = memory_new(count + LEADING_NUMBERS, NUMBER_SIZE);
    fprintf(writer->output.file, "frame,joy%s%s", inputs & INPUTS_JOY2 ? ",joy2" : "",
            inputs & INPUTS_KEYBOARD ? ",typed" : "");
    for (size_t at = 0; at < count; ++at) {
        fprintf(writer->output.file, ",%s", names[at]);
    }
    fputc('\n', writer->output.file);
    return true;
}

/* Backwards, as digits come. printf would take most of a traced run's time. */
static char *put_before(char *end, int64_t value, char after)
{
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    *--end = after;
    do {
        *--end = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest != 0);
    if (value < 0) {
        *--end = '-';
    }
    return end;
}

bool trace_write(struct trace_writer *writer, uint64_t frame, const struct game_input *frame_input,
                 const int64_t *values)
{
    const size_t count = writer->column_count;
    char *const end = writer->row + (count + LEADING_NUMBERS) * NUMBER_SIZE;
    char *row = end;
    for (size_t at = count; at > 0; --at) {
        row = put_before(row, values[at - 1], ',');
    }
    if (writer->inputs & INPUTS_KEYBOARD) {
        char typed[TYPED_SIZE];
        const size_t length = keys_to_text(frame_input->keys, frame_input->key_count, typed);
        *--row = ',';
        row = memcpy(row - length, typed, length);
    }
    if (writer->inputs & INPUTS_JOY2) {
        row = put_before(row, frame_input->joy2, ',');
    }
    row = put_before(put_before(row, frame_input->joy, ','), (int64_t)frame, ',');
    end[-1] = '\n';
    return fwrite(row, (size_t)(end - row), 1, writer->output.file) == 1;
}

bool trace_close(struct trace_writer *writer, bool keep, struct error *error)
{
    free(writer->row);
    return output_close(&writer->output, keep, error);
}
