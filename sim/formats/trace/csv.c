#include "formats/trace/csv.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char separators[] = ",;\t|";

/* The commonest one, since a name may hold another. */
static char find_separator(const char *header)
{
    size_t counts[sizeof separators] = {0};
    size_t best = 0;
    for (const char *at = header; (at = strpbrk(at, separators)) != NULL; ++at) {
        const size_t which = (size_t)(strchr(separators, *at) - separators);
        best = ++counts[which] > counts[best] ? which : best;
    }
    return separators[best];
}

static char *skip_spaces(char *text)
{
    while (*text == ' ') {
        ++text;
    }
    return text;
}

/* Cuts the next cell out of the line in place. `*rest` is NULL after the last. */
static char *take_cell(char **rest, char separator)
{
    char *cell = skip_spaces(*rest);
    char *end = cell;
    const bool is_quoted = *cell == '"';
    if (is_quoted) {
        char *to = cell;
        for (++end; *end != '\0' && (*end != '"' || *++end == '"'); ++end) {
            *to++ = *end;
        }
        *to = '\0';
    }
    end = strchr(end, separator);
    *rest = end != NULL ? end + 1 : NULL;
    if (end != NULL) {
        *end = '\0';
    }
    return is_quoted ? cell : text_trim(cell);
}

bool csv_is_header(const char *line, const char *name)
{
    char *const copy = memory_printf("%s", line);
    const char separator = find_separator(line);
    bool found = false;
    for (char *rest = copy; rest != NULL && !found;) {
        found = strcasecmp(text_trim(take_cell(&rest, separator)), name) == 0;
    }
    free(copy);
    return found && line[strspn(line, " \t")] != '#';
}

size_t csv_column(const struct csv *csv, const char *name)
{
    for (size_t at = 0; at < csv->column_count; ++at) {
        if (strcasecmp(csv->names[at], name) == 0) {
            return at;
        }
    }
    return CSV_NO_COLUMN;
}

bool csv_begin(struct csv *csv, struct lines *lines, struct error *error)
{
    *csv = (struct csv){.lines = lines,
                        .separator = find_separator(lines->text),
                        .names = memory_new(lines->length + 1, sizeof(char *)),
                        .cells = memory_new(lines->length + 1, sizeof(char *)),
                        .plain = memory_new(lines->length + 1, sizeof(int64_t)),
                        .header = memory_printf("%s", lines->text)};
    for (char *rest = csv->header; rest != NULL;) {
        char *const name = text_trim(take_cell(&rest, csv->separator));
        if (*name != '\0' && csv->column_count >= CSV_MAX_COLUMNS) {
            return LINES_FAIL(lines, error, "the header passes the limit of %d columns",
                              CSV_MAX_COLUMNS);
        }
        if (*name != '\0' && csv_column(csv, name) != CSV_NO_COLUMN) {
            return LINES_FAIL(lines, error, "two columns are named '%.40s'", name);
        }
        csv->names[csv->column_count++] = name;
    }
    while (csv->column_count > 1 && *csv->names[csv->column_count - 1] == '\0') {
        --csv->column_count;
    }
    return true;
}

void csv_end(struct csv *csv)
{
    free((void *)csv->names);
    free((void *)csv->cells);
    free(csv->plain);
    free(csv->header);
}

/* As take_cell, in one pass, for a cell that is digits alone. Returns their value, or else -1. */
static int64_t take_digits(char **rest, char separator, char **cell)
{
    enum {
        MAX_DIGITS = 18
    };
    char *first = skip_spaces(*rest);
    const bool is_quoted = *first == '"';
    first += is_quoted;
    char *end = first;
    uint64_t value = 0;
    for (; (uint8_t)(*end - '0') <= 9; ++end) {
        value = value * 10 + (uint8_t)(*end - '0');
    }
    if (end == first || end - first > MAX_DIGITS || (is_quoted && *end != '"')) {
        return -1;
    }
    char *const after = skip_spaces(end + is_quoted);
    if (*after != separator && *after != '\0') {
        return -1;
    }
    *rest = *after != '\0' ? after + 1 : NULL;
    *end = '\0';
    *cell = first;
    return (int64_t)value;
}

/* Splits the line into the cells. Returns their count; `filled` is that up to the last full one. */
static size_t split_row(const struct csv *csv, size_t *filled)
{
    const struct csv table = *csv; /* a copy, which no write to a cell can change */
    size_t count = 0;
    *filled = 0;
    for (char *rest = table.lines->text; rest != NULL; ++count) {
        char *cell = NULL;
        const int64_t value = take_digits(&rest, table.separator, &cell);
        if (value < 0) {
            cell = take_cell(&rest, table.separator);
        }
        *filled = *cell != '\0' ? count + 1 : *filled;
        if (count < table.column_count) {
            table.cells[count] = cell;
            table.plain[count] = value;
        }
    }
    return count;
}

bool csv_next(struct csv *csv, struct error *error)
{
    while (lines_next(csv->lines, error)) {
        size_t filled = 0;
        const size_t count = split_row(csv, &filled);
        if (filled == 0 || (*csv->cells[0] == '#' && filled != csv->column_count)) {
            continue;
        }
        if (count < csv->column_count || filled > csv->column_count) {
            (void)LINES_FAIL(csv->lines, error, "the row has %zu cell%s, but the header has %zu%s",
                             count, plural_of(count), csv->column_count,
                             csv->lines->is_terminated ? "" : ": the file seems to be cut off");
            csv->lines->failed = true;
        }
        return !csv->lines->failed;
    }
    return false;
}

static bool to_number(const struct csv *csv, size_t column, int64_t *number)
{
    *number = csv->plain[column];
    if (*number >= 0 || text_to_number(csv->cells[column], number)) {
        return true;
    }
    char *const cell = text_trim(csv->cells[column]);
    int digit = 0;
    int zeros = 0;
    int length = 0;
    /* R writes 100000 as 1e+05. With more digits it may be a spreadsheet's, and rounded. */
    (void)sscanf(cell, "%1d%*1[eE]+%2d%n", &digit, &zeros, &length); /* NOLINT(cert-err34-c) */
    if (length > 0 && cell[length] == '\0' && zeros >= 0 && zeros < 18) {
        for (*number = digit; zeros > 0; --zeros) {
            *number *= 10;
        }
        return true;
    }
    char *const point = cell + strcspn(cell, ".,");
    /* With three zeros, it might be a thousand. */
    if (*point != '\0' && (strcmp(point + 1, "0") == 0 || strcmp(point + 1, "00") == 0)) {
        *point = '\0';
    }
    return text_to_number(cell, number);
}

bool csv_number(const struct csv *csv, size_t column, int64_t min, int64_t max, int64_t *number,
                struct error *error)
{
    const char *const name = csv->names[column];
    if (!to_number(csv, column, number)) {
        return LINES_FAIL(csv->lines, error, "%.40s is '%.40s', not a whole number", name,
                          csv->cells[column]);
    }
    return (*number >= min && *number <= max) ||
           LINES_FAIL(csv->lines, error,
                      "%.40s is '%.40s', not a whole number from %" PRId64 " to %" PRId64, name,
                      csv->cells[column], min, max);
}
