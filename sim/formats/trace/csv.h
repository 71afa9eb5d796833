/*
 * A table with a header, row by row, as people and spreadsheets save one: commas, semicolons, tabs
 * or bars; quoted cells; blanks around cells; empty rows and comments; names in any letter case.
 */
#ifndef SIM_FORMATS_TRACE_CSV_H
#define SIM_FORMATS_TRACE_CSV_H

#include "base/lines.h"

#define CSV_NO_COLUMN SIZE_MAX
#define CSV_MAX_COLUMNS 8192
#define CSV_MAX_TITLE_LINES 20 /* above the header */

struct csv {
    struct lines *lines;
    char separator;
    size_t column_count;
    char **names;
    char **cells;   /* the current row */
    int64_t *plain; /* each cell's value if it is digits alone, as most are; otherwise -1 */
    char *header;   /* the text that `names` points into */
};

/* Whether a line is a header with a column of this name. */
bool csv_is_header(const char *line, const char *name);

/* Takes the current line as the header. Call csv_end whatever it returns. */
bool csv_begin(struct csv *csv, struct lines *lines, struct error *error);
void csv_end(struct csv *csv);

size_t csv_column(const struct csv *csv, const char *name);

/* False at the end, and at an error, which sets lines->failed. */
bool csv_next(struct csv *csv, struct error *error);

/* As text_to_number, and also 42.0 and 1e+05, as data frames write whole numbers. */
bool csv_number(const struct csv *csv, size_t column, int64_t min, int64_t max, int64_t *number,
                struct error *error);

#endif
