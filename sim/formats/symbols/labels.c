#include "formats/symbols/labels.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_TITLE_LINES = 20,
    MAX_NAME_LENGTH = 1024 /* with its scopes */
};

static const char blanks[] = " \t";

struct reader {
    struct labels *labels;
    const struct lines *lines;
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

/* These files also list constants: one that can be no address is skipped. */
static bool add_label(struct reader *reader, const char *name, int64_t value, struct error *error)
{
    struct labels *const labels = reader->labels;
    if (value < 0 || value > UINT16_MAX) {
        return true;
    }
    if (labels->count == LABELS_MAX_COUNT) {
        return LINES_FAIL(reader->lines, error, "the file passes the limit of %d labels",
                          LABELS_MAX_COUNT);
    }
    labels->items =
        memory_grow(labels->items, &labels->capacity, labels->count + 1, sizeof *labels->items);
    labels->items[labels->count++] = (struct label){memory_printf("%s%s", reader->scope, name),
                                                    (uint16_t)value, reader->lines->number};
    return check_length(reader, name, error);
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

static bool parse_line(struct reader *reader, struct error *error)
{
    const struct lines *const lines = reader->lines;
    lines->text[strcspn(lines->text, ";")] = '\0';
    char *const comment = strstr(lines->text, "//");
    if (comment != NULL) {
        *comment = '\0';
    }
    char *text = text_trim(lines->text);
    if (*text == '\0' || *text == '#' || is_monitor_command(text)) {
        return true;
    }
    if (strcmp(text, "}") == 0 && reader->depth > 0) {
        reader->scope[reader->outer_lengths[--reader->depth]] = '\0';
        return true;
    }
    char *const last = text + strlen(text) - 1;
    const bool opens = *last == '{';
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
    }
    if (name == NULL) {
        return (reader->labels->count == 0 && lines->number <= MAX_TITLE_LINES) ||
               LINES_FAIL(lines, error, "not a label, such as 'al 0801 .x' or 'x = $0801'%s",
                          lines->is_terminated ? "" : ": the file seems to be cut off");
    }
    return add_label(reader, name, value, error) && (!opens || open_scope(reader, name, error));
}

static bool parse_lines(struct labels *labels, struct lines *lines, struct error *error)
{
    *labels = (struct labels){.path = memory_printf("%s", lines->path)};
    struct reader reader = {.labels = labels, .lines = lines};
    bool ok = true;
    while (ok && lines_next(lines, error)) {
        ok = parse_line(&reader, error);
    }
    ok = ok && !lines->failed &&
         (labels->count > 0 ||
          LINES_FAIL(lines, error, "the file has no label, such as 'al 0801 .x' or 'x = $0801'"));
    if (!ok) {
        labels_free(labels);
    }
    return ok;
}

bool labels_read(struct labels *labels, const char *path, struct error *error)
{
    *labels = (struct labels){0};
    struct lines lines;
    if (!lines_open(&lines, path, error)) {
        return false;
    }
    const bool ok = parse_lines(labels, &lines, error);
    lines_close(&lines);
    return ok;
}

void labels_free(struct labels *labels)
{
    for (size_t at = 0; at < labels->count; ++at) {
        free(labels->items[at].name);
    }
    free(labels->items);
    free(labels->path);
    *labels = (struct labels){0};
}

enum match {
    MATCH_NONE,
    MATCH_ANY_CASE,
    MATCH_IN_SCOPE,
    MATCH_WITH_UNDERSCORE,
    MATCH_EXACT
};

static enum match match_of(const char *label, const char *name, size_t name_length)
{
    const size_t length = strlen(label);
    if (length < name_length || strcasecmp(label + length - name_length, name) != 0) {
        return MATCH_NONE;
    }
    const size_t before = length - name_length;
    const enum match match = before == 0                       ? MATCH_EXACT
                             : before == 1 && *label == '_'    ? MATCH_WITH_UNDERSCORE
                             : strchr(".:", label[before - 1]) ? MATCH_IN_SCOPE
                                                               : MATCH_NONE;
    return match == MATCH_NONE || strcmp(label + before, name) == 0 ? match : MATCH_ANY_CASE;
}

/* The best match, or NULL. `conflict` is an equally good one at another address, or NULL. */
static const struct label *look_up(const struct labels *labels, const char *name,
                                   const struct label **conflict)
{
    const size_t length = strlen(name);
    const struct label *found = NULL;
    enum match best = MATCH_NONE;
    *conflict = NULL;
    for (size_t at = 0; at < labels->count; ++at) {
        const struct label *const label = &labels->items[at];
        const enum match match = match_of(label->name, name, length);
        if (match > best) {
            best = match;
            found = label;
            *conflict = NULL;
        } else if (found != NULL && match == best && label->address != found->address) {
            *conflict = label;
        }
    }
    return found;
}

bool labels_has(const struct labels *labels, const char *name)
{
    const struct label *conflict = NULL;
    return look_up(labels, name, &conflict) != NULL;
}

bool labels_find(const struct labels *labels, const char *name, uint16_t *address,
                 struct error *error)
{
    const struct label *conflict = NULL;
    const struct label *const found = look_up(labels, name, &conflict);
    if (found == NULL) {
        return labels->path != NULL
                   ? FAIL(error, STATUS_BAD_INPUT, "%s: there is no label '%s'", labels->path, name)
                   : FAIL(error, STATUS_BAD_INPUT,
                          "'%s' is no address such as $0801, and a label needs --labels", name);
    }
    if (conflict != NULL) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s:%" PRIu64 ": '%s' is $%04X here, but '%s' is $%04X on line %" PRIu64,
                    labels->path, conflict->line, conflict->name, conflict->address, found->name,
                    found->address, found->line);
    }
    *address = found->address;
    return true;
}

static bool resolve_parts(const struct labels *labels, char *text, int64_t *sum,
                          struct error *error)
{
    char *const sign = strpbrk(text, "+-");
    int64_t offset = 0;
    if (sign != NULL && text_to_number(text_trim(sign + 1), &offset) &&
        llabs(offset) <= UINT16_MAX) {
        offset = *sign == '-' ? -offset : offset;
        *sign = '\0';
    }
    text = text_trim(text);
    if (!text_to_number(text, sum)) {
        uint16_t address = 0;
        if (!labels_find(labels, text + (*text == '.'), &address, error)) {
            return false;
        }
        *sum = address;
    }
    *sum = *sum >= 0 && *sum <= UINT16_MAX && llabs(offset) <= UINT16_MAX ? *sum + offset : -1;
    return true;
}

bool labels_resolve(const struct labels *labels, const char *place, uint16_t *address,
                    struct error *error)
{
    char *const text = memory_printf("%s", place);
    int64_t sum = 0;
    const bool ok = resolve_parts(labels, text, &sum, error) &&
                    ((sum >= 0 && sum <= UINT16_MAX) ||
                     FAIL(error, STATUS_BAD_INPUT, "'%s' is outside $0000-$FFFF", place));
    *address = (uint16_t)sum;
    free(text);
    return ok;
}

/* Not the linker's own, a local one, or cc65's L001E. */
static bool is_named(const char *name)
{
    return strncmp(name, "__", 2) != 0 && name[0] != '@' &&
           !(name[0] == 'L' && isdigit((unsigned char)name[1]));
}

static const struct label *nearest_below(const struct labels *labels, uint16_t address)
{
    enum {
        MAX_DISTANCE = 2048
    };
    const struct label *nearest = NULL;
    for (size_t at = 0; at < labels->count; ++at) {
        const struct label *const label = &labels->items[at];
        if (is_named(label->name) && label->address <= address &&
            (nearest == NULL || label->address > nearest->address)) {
            nearest = label;
        }
    }
    return nearest != NULL && address - nearest->address <= MAX_DISTANCE ? nearest : NULL;
}

uint16_t labels_routine(const struct labels *labels, uint16_t address)
{
    const struct label *const nearest = nearest_below(labels, address);
    return nearest != NULL ? nearest->address : 0;
}

void labels_describe(const struct labels *labels, uint16_t address, char *text, size_t size)
{
    const struct label *const nearest = nearest_below(labels, address);
    if (nearest == NULL) {
        snprintf(text, size, "$%04X", address);
    } else {
        snprintf(text, size, "$%04X (%s+%d)", address, nearest->name + (nearest->name[0] == '_'),
                 address - nearest->address);
    }
}
