/* Reads labels from the files that assemblers, linkers and compilers write. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "formats/symbols/debug_labels.h"

enum {
    MAX_TITLE_LINES = 20,
    MAX_NAME_LENGTH = 1024 /* with its scopes */
};

static const char blanks[] = " \t";

struct reader {
    struct labels *labels;
    struct lines *lines;
    const struct table *table; /* that the file has shown itself to hold, or NULL */
    bool is_in_table;
    /* Each open scope's name and a dot, and where each began. */
    char scope[MAX_NAME_LENGTH + 1];
    uint16_t outer_lengths[MAX_NAME_LENGTH];
    size_t depth;
};

/* Skips a word, in any case, and the blanks after it. */
static bool take_word(char **text, const char *word)
{
    const size_t length = strlen(word);
    if (strncasecmp(*text, word, length) != 0 || strspn(*text + length, blanks) == 0) {
        return false;
    }
    *text += length + strspn(*text + length, blanks);
    return true;
}

static bool check_length(const struct reader *reader, const char *name, struct error *error)
{
    return strlen(reader->scope) + strlen(name) < MAX_NAME_LENGTH ||
           LINES_FAIL(reader->lines, error, "the name passes the limit of %d characters",
                      MAX_NAME_LENGTH - 1);
}

static bool add_label(struct reader *reader, const char *name, int64_t value, struct error *error)
{
    return check_length(reader, name, error) &&
           labels_add(reader->labels, reader->scope, name, value, reader->lines->number, error);
}

static bool open_scope(struct reader *reader, const char *name, struct error *error)
{
    if (!check_length(reader, name, error)) {
        return false;
    }
    const size_t length = strlen(reader->scope);
    reader->outer_lengths[reader->depth++] = (uint16_t)length;
    snprintf(reader->scope + length, sizeof reader->scope - length, "%s.", name);
    return true;
}

/* What follows `al`. Returns the name, or NULL. */
static const char *split_monitor_form(char *text, int64_t *value)
{
    text += strncasecmp(text, "C:", 2) == 0 ? 2 : 0;
    text += *text == '$';
    char *name = text;
    *value = isxdigit((unsigned char)*text) ? strtoll(text, &name, 16) : 0;
    if (name == text || strspn(name, blanks) == 0) {
        return NULL;
    }
    name += strspn(name, blanks);
    name += *name == '.';
    return *name != '\0' ? name : NULL;
}

/* NAME = VALUE. Returns the name, or NULL. A value that is no whole number comes as -1. */
static const char *split_assignment(char *text, int64_t *value)
{
    char *const name_end = text + strcspn(text, " \t=:");
    char *rest = name_end + strspn(name_end, " \t:");
    if (*rest == '=') {
        ++rest;
    } else if (!take_word(&rest, "equ")) {
        return NULL;
    }
    *name_end = '\0';
    rest = text_trim(rest);
    if (strncasecmp(rest, "address(", 8) == 0) {
        rest += 8;
        rest[strcspn(rest, ")")] = '\0';
    }
    if (!text_to_number(rest, value)) {
        *value = -1;
    }
    return *text != '\0' && *rest != '\0' && strcmp(rest, "$") != 0 ? text : NULL;
}

/* The form for VICE may carry its breakpoints too. */
static bool is_monitor_command(char *text)
{
    static const char *const words[] = {"break", "bk", "watch", "trace", "command", "ignore"};
    for (size_t at = 0; at < COUNT_OF(words); ++at) {
        if (strchr(text, '=') == NULL && take_word(&text, words[at])) {
            return true;
        }
    }
    return false;
}

static bool refuse_line(const struct reader *reader, struct error *error)
{
    return LINES_FAIL(reader->lines, error, "not a label, such as 'al 0801 .x' or 'x = $0801'%s",
                      reader->lines->is_terminated ? "" : ": the file seems to be cut off");
}

/* Cuts the next word off the text. It is empty at the end. */
static char *take_field(char **text, const char *separators)
{
    char *const field = *text + strspn(*text, separators);
    char *const end = field + strcspn(field, separators);
    *text = end + (*end != '\0');
    *end = '\0';
    return field;
}

/* Bare hex, which these tools pad to four digits or more. One too large comes as -1. */
static bool read_hex(const char *text, int64_t *value)
{
    const size_t length = strspn(text, "0123456789abcdefABCDEF");
    const unsigned long long number = strtoull(text, NULL, 16);
    *value = number <= UINT16_MAX ? (int64_t)number : -1;
    return length >= 4 && text[length] == '\0';
}

/* "hero_x  15f5  (R )". An undefined symbol is marked ????, and a string or a macro `str`. */
static bool parse_dasm_row(struct reader *reader, char *text, struct error *error)
{
    const char *const name = take_field(&text, blanks);
    int64_t value = 0;
    if (!read_hex(take_field(&text, blanks), &value)) {
        return refuse_line(reader, error);
    }
    const char *const mark = take_field(&text, blanks);
    return (*mark != '\0' && *mark != '(') || add_label(reader, name, value, error);
}

/* "Default,$15f5,hero_x", and in later versions the place in the source. */
static bool parse_kickassembler_row(struct reader *reader, char *text, struct error *error)
{
    char *rest = strstr(text, ",$");
    int64_t value = 0;
    if (rest == NULL || !text_to_number(take_field(&rest, ", \t"), &value) || *rest == '\0') {
        return refuse_line(reader, error);
    }
    return add_label(reader, take_field(&rest, ", \t"), value, error);
}

/* "_main  000857 RLA", once or twice. */
static bool parse_ld65_map_row(struct reader *reader, char *text, struct error *error)
{
    bool ok = true;
    while (ok && *text != '\0' && *text != '-') {
        const char *const name = take_field(&text, blanks);
        int64_t value = 0;
        ok = read_hex(take_field(&text, blanks), &value) ? add_label(reader, name, value, error)
                                                         : refuse_line(reader, error);
        take_field(&text, blanks);
    }
    return ok;
}

/* A table of labels within a longer report. Each of the texts is how a line begins. */
static const struct table {
    const char *title; /* of the report */
    const char *heading;
    const char *end;
    bool (*parse_row)(struct reader *reader, char *text, struct error *error);
} tables[] = {
    {"--- Symbol List", "--- Symbol List", "--- End", parse_dasm_row},
    {"<C64debugger", "<Labels", "</Labels", parse_kickassembler_row},
    {"Modules list:", "Exports list by name", "Exports list by value", parse_ld65_map_row}};

static bool begins_with(const char *text, const char *start)
{
    return strncasecmp(text, start, strlen(start)) == 0;
}

static bool parse_report_line(struct reader *reader, char *text, struct error *error)
{
    if (begins_with(text, reader->is_in_table ? reader->table->end : reader->table->heading)) {
        reader->is_in_table = !reader->is_in_table;
        return true;
    }
    return !reader->is_in_table || *text == '\0' || reader->table->parse_row(reader, text, error);
}

/* 64tass --dump-labels begins each line with "file:line:column: ". */
static char *skip_source_place(char *text)
{
    const size_t assignment = strcspn(text, "=");
    for (char *colon = text; (colon = strchr(colon, ':')) != NULL && colon < text + assignment;
         ++colon) {
        int length = 0;
        (void)sscanf(colon, ":%*[0-9]:%*[0-9]: %n", &length); /* NOLINT(cert-err34-c) */
        if (length > 0) {
            return colon + length;
        }
    }
    return text;
}

/* xa's "hero_x, 0x15f5, 0, 0x0000". A label of any block but 0 is local, and is scoped by that. */
static bool parse_xa_line(struct reader *reader, char *text, struct error *error)
{
    const char *const name = take_field(&text, ", \t");
    int64_t value = 0;
    int64_t block = 0;
    if (!text_to_number(take_field(&text, ", \t"), &value) ||
        !text_to_number(take_field(&text, ", \t"), &block)) {
        return refuse_line(reader, error);
    }
    char *const scoped = memory_printf("%d.%s", (int)block, name);
    const bool ok = add_label(reader, block != 0 ? scoped : name, value, error);
    free(scoped);
    return ok;
}

/* nm's "00000801 T main", as for an llvm-mos program. Returns the name, or NULL. */
static const char *split_nm_form(char *text, int64_t *value)
{
    const bool has_value = read_hex(take_field(&text, blanks), value);
    return has_value && strlen(take_field(&text, blanks)) == 1 && *text != '\0' ? text : NULL;
}

static bool parse_line(struct reader *reader, struct error *error)
{
    struct lines *const lines = reader->lines;
    char *text = text_trim(lines->text);
    for (size_t at = 0; reader->table == NULL && at < COUNT_OF(tables); ++at) {
        reader->table = begins_with(text, tables[at].title) ? &tables[at] : NULL;
    }
    if (reader->table != NULL) {
        return parse_report_line(reader, text, error);
    }
    text = skip_source_place(text);
    text[strcspn(text, ";")] = '\0';
    char *const comment = strstr(text, "//");
    if (comment != NULL) {
        *comment = '\0';
    }
    text = text_trim(text);
    if (*text == '\0' || *text == '#' || is_monitor_command(text)) {
        return true;
    }
    if (strcmp(text, "}") == 0 && reader->depth > 0) {
        reader->scope[reader->outer_lengths[--reader->depth]] = '\0';
        return true;
    }
    if (begins_with(text + strcspn(text, ",= \t"), ", 0x")) {
        return parse_xa_line(reader, text, error);
    }
    char *const last = text + strlen(text) - 1;
    const bool opens = *last == '{' && strchr(text, '"') == NULL;
    if (opens) {
        *last = '\0';
    }
    if (opens && take_word(&text, ".namespace")) {
        return open_scope(reader, text_trim(text), error);
    }
    int64_t value = 0;
    const char *name = NULL;
    if (strchr(text, '=') == NULL && (take_word(&text, "al") || take_word(&text, "add_label"))) {
        name = split_monitor_form(text, &value);
    } else {
        (void)(take_word(&text, ".label") || take_word(&text, ".const") ||
               take_word(&text, ".var") || take_word(&text, "!addr"));
        name = split_assignment(text, &value);
        name = name == NULL && isdigit((unsigned char)*text) ? split_nm_form(text, &value) : name;
    }
    if (name == NULL) {
        return (reader->labels->count == 0 && lines->number <= MAX_TITLE_LINES) ||
               refuse_line(reader, error);
    }
    return add_label(reader, name, value, error) && (!opens || open_scope(reader, name, error));
}

static bool parse_lines(struct reader *reader, struct error *error)
{
    bool ok = true;
    while (ok && lines_next(reader->lines, error)) {
        ok = parse_line(reader, error);
    }
    return ok && !reader->lines->failed &&
           (!reader->is_in_table ||
            LINES_FAIL(reader->lines, error, "the labels have no end: the file is cut off"));
}

static bool parse_file(struct reader *reader, struct error *error)
{
    size_t size = 0;
    const char *start = (const char *)lines_peek(reader->lines, &size, error);
    if (start == NULL) {
        return false;
    }
    start += strspn(start, "\xEF\xBB\xBF \t\r\n");
    const bool ok = begins_with(start, "version\tmajor=")
                        ? labels_from_ld65_debug(reader->labels, reader->lines, error)
                    : *start == '{'
                        ? labels_from_oscar64_debug(reader->labels, reader->lines, error)
                        : parse_lines(reader, error);
    return ok && (reader->labels->count > 0 || reader->table != NULL ||
                  LINES_FAIL(reader->lines, error,
                             "the file has no label, such as 'al 0801 .x' or 'x = $0801'"));
}

bool labels_read(struct labels *labels, const char *path, struct error *error)
{
    *labels = (struct labels){0};
    struct lines lines;
    if (!lines_open(&lines, path, error)) {
        return false;
    }
    labels->path = memory_printf("%s", path);
    const bool ok = parse_file(&(struct reader){.labels = labels, .lines = &lines}, error);
    lines_close(&lines);
    if (!ok) {
        labels_free(labels);
    }
    return ok;
}
