#include "analysis/verdict/expectations.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/json.h"
#include "base/lines.h"

#define PREFIX "EXPECT_"
#define SYMBOL_SIZE (sizeof PREFIX + FIELD_NAME_SIZE)

static const char *symbol_of(const char *name, char symbol[SYMBOL_SIZE])
{
    snprintf(symbol, SYMBOL_SIZE, PREFIX "%s", name);
    for (char *letter = symbol; *letter != '\0'; ++letter) {
        *letter = (char)toupper((unsigned char)*letter);
    }
    return symbol;
}

void expectations_print(const struct verdict_values *verdict, uint64_t frames,
                        enum expectation_format format, FILE *file)
{
    char symbol[SYMBOL_SIZE];
    if (format == EXPECTATIONS_JSON) {
        cJSON *const root = cJSON_CreateObject();
        cJSON_AddNumberToObject(root, "frames", (double)frames);
        for (size_t at = 0; at < verdict->count; ++at) {
            cJSON_AddNumberToObject(root, symbol_of(verdict->names[at], symbol),
                                    (double)verdict->values[at]);
        }
        json_print(root, file);
        return;
    }
    for (size_t at = 0; at < verdict->count; ++at) {
        fprintf(file, "%s%s %s%" PRId64 "\n",
                format == EXPECTATIONS_C         ? "#define "
                : format == EXPECTATIONS_KICKASS ? ".const "
                                                 : "",
                symbol_of(verdict->names[at], symbol), format == EXPECTATIONS_C ? "" : "= ",
                verdict->values[at]);
    }
}

struct reader {
    struct verdict_values *verdict;
    struct lines lines;
    uint64_t given_on[GRADE_MAX_VALUES]; /* the line, or 0 */
    bool is_in_comment;
};

/* Blanks out the comments of C and of both assemblers. */
static void strip_comments(struct reader *reader)
{
    for (char *at = reader->lines.text; *at != '\0'; ++at) {
        const bool turns = strncmp(at, reader->is_in_comment ? "*/" : "/*", 2) == 0;
        if (turns) {
            reader->is_in_comment = !reader->is_in_comment;
            *at++ = ' ';
        }
        if (turns || reader->is_in_comment) {
            *at = ' ';
        } else if (*at == ';' || strncmp(at, "//", 2) == 0) {
            *at = '\0';
            return;
        }
    }
}

static bool take_value(struct reader *reader, const char *symbol, char *value, struct error *error)
{
    struct verdict_values *const verdict = reader->verdict;
    size_t at = 0;
    while (at < verdict->count && strcasecmp(symbol + strlen(PREFIX), verdict->names[at]) != 0) {
        ++at;
    }
    if (value == NULL && at == verdict->count) {
        return true; /* such as an include guard */
    }
    if (at == verdict->count) {
        return LINES_FAIL(&reader->lines, error, "the game's verdict has no %.60s", symbol);
    }
    if (reader->given_on[at] != 0) {
        return LINES_FAIL(&reader->lines, error, "%s is on line %" PRIu64 " too", symbol,
                          reader->given_on[at]);
    }
    int64_t number = 0;
    if (value != NULL) {
        value[strcspn(value, "uUlL")] = '\0';
    }
    if (value == NULL || !text_to_number(value, &number) || number < INT32_MIN ||
        number > UINT32_MAX) {
        return LINES_FAIL(&reader->lines, error, "%s needs a whole number of 32 bits", symbol);
    }
    reader->given_on[at] = reader->lines.number;
    verdict->values[at] = number;
    return true;
}

/* In every form, a symbol is followed by its number, with only punctuation between. */
static bool parse_line(struct reader *reader, struct error *error)
{
    static const char between[] = " \t\"=:,(){}\xC2\xA0";
    strip_comments(reader);
    char *rest = NULL;
    bool has_value = false;
    for (char *word = strtok_r(reader->lines.text, between, &rest); word != NULL;
         word = strtok_r(NULL, between, &rest)) {
        if (strncasecmp(word, PREFIX, strlen(PREFIX)) == 0) {
            has_value = true;
            if (!take_value(reader, word, strtok_r(NULL, between, &rest), error)) {
                return false;
            }
        } else if (has_value && strcasecmp(word, "frames") == 0) {
            strtok_r(NULL, between, &rest);
        } else if (has_value) {
            return LINES_FAIL(&reader->lines, error, "'%.40s' follows a value", word);
        }
    }
    return true;
}

bool expectations_read(struct verdict_values *verdict, const char *path, struct error *error)
{
    struct reader reader = {.verdict = verdict};
    if (!lines_open(&reader.lines, path, error)) {
        return false;
    }
    bool ok = true;
    while (ok && lines_next(&reader.lines, error)) {
        ok = parse_line(&reader, error);
    }
    lines_close(&reader.lines);
    ok = ok && !reader.lines.failed;
    for (size_t at = 0; ok && at < verdict->count; ++at) {
        char symbol[SYMBOL_SIZE];
        ok = reader.given_on[at] != 0 || FAIL(error, STATUS_BAD_INPUT, "%s: there is no %s", path,
                                              symbol_of(verdict->names[at], symbol));
    }
    return ok;
}
