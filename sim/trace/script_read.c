/* Reads a script, or the input of a trace. */
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "trace/csv.h"
#include "trace/script.h"
#include "trace/spelling.h"

/* A spreadsheet's separators and quotes, and the two bytes of a no-break space, are blanks. */
static const char between[] = " \t+,;\"\xC2\xA0";

struct reader {
    struct script *script;
    struct lines *lines;
    bool has_keyboard;
    bool has_reply; /* for the next step */
    struct storage_reply reply;
};

static bool add_step(struct reader *reader, struct script_step step, struct error *error)
{
    if (step.frames > MAX_FRAMES - reader->script->frames ||
        reader->script->count == SCRIPT_MAX_STEPS) {
        return LINES_FAIL(reader->lines, error,
                          "the script passes the limit of %" PRIu64 " frames or %d steps",
                          (uint64_t)MAX_FRAMES, SCRIPT_MAX_STEPS);
    }
    if (reader->has_reply && step.frames > 0) {
        step.input.recorded = &reader->reply;
        reader->has_reply = false;
    }
    script_append_step(reader->script, &step);
    return true;
}

static bool read_keys(const struct reader *reader, char *text, struct error *error)
{
    struct error cause;
    if (!reader->has_keyboard) {
        return LINES_FAIL(reader->lines, error, "this game has no keyboard to type on");
    }
    return keys_from_text(text, &cause) || LINES_FAIL(reader->lines, error, "%s", cause.message);
}

/* As many frames as the keys need, and one at least. */
static bool add_keys(struct reader *reader, uint8_t joy, const char *keys, struct error *error)
{
    bool ok = true;
    do {
        struct script_step step = {1, {.joy = joy}, NULL};
        step.input.key_count = (uint8_t)strnlen(keys, INPUT_MAX_KEYS);
        memcpy(step.input.keys, keys, step.input.key_count);
        keys += step.input.key_count;
        ok = add_step(reader, step, error);
    } while (ok && *keys != '\0');
    return ok;
}

static bool add_line(struct reader *reader, char *text, struct error *error)
{
    return read_keys(reader, text, error) &&
           add_step(reader, (struct script_step){1, {0}, text}, error);
}

static bool parse_reply(struct reader *reader, const char *hex, struct error *error)
{
    const size_t count = strlen(hex) / 2;
    if (hex[strspn(hex, "0123456789ABCDEFabcdef")] != '\0' || hex[2 * count] != '\0' ||
        count == 0 || count > 1 + STORAGE_MAX_SIZE) {
        return LINES_FAIL(reader->lines, error, "a reply is 1 to %d bytes, in hex",
                          1 + STORAGE_MAX_SIZE);
    }
    reader->reply = (struct storage_reply){.size = (uint8_t)(count - 1)};
    for (size_t at = 0; at < count; ++at) {
        *(at == 0 ? &reader->reply.status : &reader->reply.bytes[at - 1]) =
            (uint8_t)strtoul((char[]){hex[2 * at], hex[2 * at + 1], '\0'}, NULL, 16);
    }
    reader->has_reply = true;
    return true;
}

/* What follows `type`, without the quotes that a person or a spreadsheet put round it. */
static char *text_after(char *rest)
{
    char *const text = text_trim(rest + strspn(rest, " \t\""));
    size_t length = strlen(text);
    while (length > 0 && strchr(",;\"", text[length - 1]) != NULL) {
        text[--length] = '\0';
    }
    return text_trim(text);
}

static bool parse_frames(struct reader *reader, uint8_t joy, const char *word, char **rest,
                         struct error *error)
{
    int64_t frames = 0;
    if (!text_to_number(word, &frames)) {
        return LINES_FAIL(
            reader->lines, error,
            "'%.40s' is not up, down, left, right, fire or wait, or a number of frames", word);
    }
    if (frames < 0) {
        return LINES_FAIL(reader->lines, error, "%s frames: the number cannot be negative", word);
    }
    word = strtok_r(NULL, between, rest);
    if (word != NULL) {
        return LINES_FAIL(reader->lines, error, "'%.40s' follows the number of frames", word);
    }
    return add_step(reader, (struct script_step){(uint64_t)frames, {.joy = joy}, NULL}, error);
}

static bool parse_step(struct reader *reader, struct error *error)
{
    char *const text = reader->lines->text;
    text[strcspn(text, "#")] = '\0';
    char *const end = text + strlen(text);
    char *rest = NULL;
    char *word = strtok_r(text, between, &rest);
    const char *const first = word;
    uint8_t joy = 0;
    while (word != NULL && joy_from_word(word, &joy)) {
        word = strtok_r(NULL, between, &rest);
    }
    if (word == NULL) {
        return first == NULL ||
               LINES_FAIL(reader->lines, error, "a number of frames must follow '%s'", first);
    }
    char *const after = word + strlen(word) < end ? word + strlen(word) + 1 : end;
    if (strcasecmp(word, "keys") == 0) {
        char *const keys = text_after(after);
        return read_keys(reader, keys, error) && add_keys(reader, joy, keys, error);
    }
    if (word != first) {
        return parse_frames(reader, joy, word, &rest, error);
    }
    if (strcasecmp(word, "type") == 0) {
        return add_line(reader, text_after(after), error);
    }
    if (strcasecmp(word, "reply") == 0) {
        return parse_reply(reader, text_after(after), error);
    }
    return LINES_FAIL(reader->lines, error,
                      "'%.40s' is not up, down, left, right, fire, wait, type or keys (a comment "
                      "starts with #)",
                      word);
}

static bool parse_frame_rows(struct reader *reader, struct csv *csv, struct error *error)
{
    const size_t frame_column = csv_column(csv, "frame");
    const size_t joy_column = csv_column(csv, "joy");
    const size_t typed_column = csv_column(csv, "typed");
    if (joy_column == CSV_NO_COLUMN && typed_column == CSV_NO_COLUMN) {
        return LINES_FAIL(reader->lines, error,
                          "this trace has no 'joy' column, so it cannot be a script");
    }
    while (csv_next(csv, error)) {
        int64_t frame = 0;
        int64_t joy = 0;
        char *const keys = typed_column != CSV_NO_COLUMN ? csv->cells[typed_column] : (char[]){0};
        if (!csv_number(csv, frame_column, 0, MAX_FRAMES, &frame, error) ||
            (joy_column != CSV_NO_COLUMN &&
             !csv_number(csv, joy_column, 0, JOY_ALL, &joy, error)) ||
            (*keys != '\0' && !read_keys(reader, keys, error))) {
            return false;
        }
        if ((uint64_t)frame != reader->script->frames + 1) {
            return LINES_FAIL(reader->lines, error,
                              "frame %" PRId64 ", where a script needs frame %" PRIu64, frame,
                              reader->script->frames + 1);
        }
        if (strlen(keys) > INPUT_MAX_KEYS) {
            return LINES_FAIL(reader->lines, error, "a frame has %d keys at most", INPUT_MAX_KEYS);
        }
        if (!add_keys(reader, (uint8_t)joy, keys, error)) {
            return false;
        }
    }
    return !reader->lines->failed;
}

/* Such a trace begins past the title, so a bare RETURN comes first. */
static bool parse_command_rows(struct reader *reader, struct csv *csv, struct error *error)
{
    const size_t column = csv_column(csv, "command");
    bool ok = add_line(reader, (char[]){0}, error);
    while (ok && csv_next(csv, error)) {
        ok = add_line(reader, csv->cells[column], error);
    }
    return ok && !reader->lines->failed;
}

static bool parse_trace(struct reader *reader, struct error *error)
{
    struct csv csv;
    const bool ok =
        csv_begin(&csv, reader->lines, error) &&
        (csv_column(&csv, "frame") != CSV_NO_COLUMN ? parse_frame_rows(reader, &csv, error)
                                                    : parse_command_rows(reader, &csv, error));
    csv_end(&csv);
    return ok;
}

static bool is_trace_header(const char *line)
{
    const char *const first = line + strspn(line, between);
    const bool is_typing = strncasecmp(first, "type", 4) == 0 && !isalpha((uint8_t)first[4]);
    return !is_typing && (csv_is_header(line, "frame") || csv_is_header(line, "command"));
}

bool script_parse(struct script *script, struct lines *lines, bool has_keyboard,
                  struct error *error)
{
    struct reader reader = {.script = script, .lines = lines, .has_keyboard = has_keyboard};
    /* Until the first step, a line that is none may be a title above a trace's header. */
    bool has_title = false;
    while (lines_next(lines, error)) {
        struct error later;
        if (script->frames == 0 && is_trace_header(lines->text)) {
            return parse_trace(&reader, error);
        }
        if (!parse_step(&reader, has_title ? &later : error)) {
            has_title = true;
        }
        if (has_title && (script->frames > 0 || lines->number > CSV_MAX_TITLE_LINES)) {
            return false;
        }
    }
    return !lines->failed && !has_title;
}

bool script_read(struct script *script, const char *path, bool has_keyboard, struct error *error)
{
    *script = (struct script){0};
    struct lines lines;
    if (!lines_open(&lines, path, error)) {
        return false;
    }
    const bool ok = script_parse(script, &lines, has_keyboard, error);
    lines_close(&lines);
    if (!ok) {
        script_free(script);
    }
    return ok;
}
