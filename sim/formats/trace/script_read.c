/* Reads a script, or the input of a trace. */
#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "formats/trace/reader.h"
#include "formats/trace/spelling.h"

/* A spreadsheet's separators and quotes, and the two bytes of a no-break space, are blanks. */
static const char between[] = " \t+,;\"\xC2\xA0";

struct reader {
    struct script *script;
    struct lines *lines;
    uint8_t inputs;
    bool has_reply; /* for the next step */
    struct storage_reply reply;
};

static bool check_keyboard(const struct reader *reader, struct error *error)
{
    return (reader->inputs & INPUTS_KEYBOARD) != 0 ||
           LINES_FAIL(reader->lines, error, "this game has no keyboard to type on");
}

/* Whether the game takes all that the step gives. */
static bool check_step(const struct reader *reader, const struct script_step *step,
                       struct error *error)
{
    const bool is_line = step->line != NULL;
    const uint8_t *const keys = is_line ? (const uint8_t *)step->line : step->input.keys;
    const size_t count = is_line ? strlen(step->line) : step->input.key_count;
    if ((is_line || count > 0) && !check_keyboard(reader, error)) {
        return false;
    }
    if (is_line && (reader->inputs & INPUTS_TEXT) == 0) {
        return LINES_FAIL(reader->lines, error,
                          "a line is typed at a GAME_PROMPT, and this game has none: use 'keys'");
    }
    for (size_t at = 0; at < count; ++at) {
        if (key_is_control(keys[at]) && (reader->inputs & INPUTS_CONTROL_KEYS) == 0) {
            return LINES_FAIL(reader->lines, error,
                              "cursor and function keys are for a game with GAME_CONTROL_KEYS");
        }
    }
    return step->input.joy2 == 0 || (reader->inputs & INPUTS_JOY2) != 0 ||
           LINES_FAIL(reader->lines, error, "a second joystick is for a game with GAME_PLAYERS 2");
}

static bool add_step(struct reader *reader, struct script_step step, struct error *error)
{
    if (!check_step(reader, &step, error)) {
        return false;
    }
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
    return check_keyboard(reader, error) &&
           (keys_from_text(text, error) || lines_locate(reader->lines, error));
}

/* As many frames as the keys need, and one at least. */
static bool add_keys(struct reader *reader, uint16_t sticks, const char *keys, struct error *error)
{
    bool ok = true;
    do {
        struct script_step step = {1, input_holding(sticks), NULL};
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
            (uint8_t)(16 * text_digit(hex[2 * at]) + text_digit(hex[2 * at + 1]));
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

static bool parse_frames(struct reader *reader, uint16_t sticks, const char *word, char **rest,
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
    return add_step(reader, (struct script_step){(uint64_t)frames, input_holding(sticks), NULL},
                    error);
}

static bool parse_step(struct reader *reader, struct error *error)
{
    char *const text = reader->lines->text;
    text[strcspn(text, "#")] = '\0';
    char *const end = text + strlen(text);
    char *rest = NULL;
    char *word = strtok_r(text, between, &rest);
    const char *const first = word;
    uint16_t sticks = 0;
    while (word != NULL && joy_from_word(word, &sticks)) {
        word = strtok_r(NULL, between, &rest);
    }
    if (word == NULL) {
        return first == NULL ||
               LINES_FAIL(reader->lines, error, "a number of frames must follow '%s'", first);
    }
    char *const after = word + strlen(word) < end ? word + strlen(word) + 1 : end;
    if (strcasecmp(word, "keys") == 0) {
        char *const keys = text_after(after);
        return read_keys(reader, keys, error) && add_keys(reader, sticks, keys, error);
    }
    if (word != first) {
        return parse_frames(reader, sticks, word, &rest, error);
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

static bool parse_rows(struct reader *reader, struct trace_reader *trace, struct error *error)
{
    trace_set_inputs(trace, reader->inputs);
    if (!trace_has_input(trace)) {
        return LINES_FAIL(reader->lines, error,
                          "this trace has no 'joy' column, so it cannot be a script");
    }
    /* A trace of commands begins past the title, so a bare RETURN comes first. */
    if (trace_counts_commands(trace) && !add_line(reader, (char[]){0}, error)) {
        return false;
    }
    while (trace_next(trace, error)) {
        struct script_step step;
        if (!trace_read_input(trace, &step, error)) {
            return false;
        }
        if (trace->frame != trace->rows) {
            return LINES_FAIL(reader->lines, error,
                              "frame %" PRIu64 ", where a script needs frame %" PRIu64,
                              trace->frame, trace->rows);
        }
        if (!add_step(reader, step, error)) {
            return false;
        }
    }
    return !reader->lines->failed;
}

static bool parse_trace(struct reader *reader, struct error *error)
{
    struct trace_reader trace;
    const bool ok = trace_begin(&trace, reader->lines, error) && parse_rows(reader, &trace, error);
    csv_end(&trace.csv);
    return ok;
}

static bool is_trace_header(const char *line)
{
    const char *const first = line + strspn(line, between);
    const bool is_typing = strncasecmp(first, "type", 4) == 0 && !isalpha((uint8_t)first[4]);
    return !is_typing && trace_is_header(line);
}

bool script_parse(struct script *script, struct lines *lines, uint8_t inputs, struct error *error)
{
    struct reader reader = {.script = script, .lines = lines, .inputs = inputs};
    /* Until the first step, a line that is none may be a title above a trace's header. */
    bool has_title = false;
    while (lines_next(lines, error)) {
        struct error later;
        if (script->origin == NULL &&
            strncmp(lines->text, SCRIPT_ORIGIN, strlen(SCRIPT_ORIGIN)) == 0) {
            script->origin = memory_printf("%s", text_trim(lines->text + strlen(SCRIPT_ORIGIN)));
            continue;
        }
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

bool script_read(struct script *script, const char *path, uint8_t inputs, struct error *error)
{
    *script = (struct script){0};
    struct lines lines;
    if (!lines_open(&lines, path, error)) {
        return false;
    }
    const bool ok = script_parse(script, &lines, inputs, error);
    lines_close(&lines);
    if (!ok) {
        script_free(script);
    }
    return ok;
}
