/* By text alone, so that the reference tests do not lean on twin64's own comparer. */
#include <stdlib.h>

#include "formats/trace/csv.h"
#include "support/support.h"

static void open_table(struct csv *csv, struct lines *lines, const char *path)
{
    struct error error = {0};
    ck_assert_msg(lines_open(lines, path, &error) && lines_next(lines, &error) &&
                      csv_begin(csv, lines, &error),
                  "%s: %s", path, error.message);
}

void assert_trace_equals(const char *trace_path, const char *reference_name)
{
    char *const reference_path = memory_printf("%s/%s", getenv("REFERENCE"), reference_name);
    struct lines lines[2];
    struct csv ours;
    struct csv theirs;
    struct error error;
    open_table(&ours, &lines[0], trace_path);
    open_table(&theirs, &lines[1], reference_path);
    size_t rows = 0;
    while (csv_next(&theirs, &error)) {
        ++rows;
        ck_assert_msg(csv_next(&ours, &error), "the trace ends before row %zu", rows);
        for (size_t at = 0; at < theirs.column_count; ++at) {
            const size_t column = csv_column(&ours, theirs.names[at]);
            if (column == CSV_NO_COLUMN || strcmp(ours.cells[column], theirs.cells[at]) != 0) {
                ck_abort_msg(
                    "%s, row %zu: %s is %s, and not %s", reference_name, rows, theirs.names[at],
                    column == CSV_NO_COLUMN ? "absent" : ours.cells[column], theirs.cells[at]);
            }
        }
    }
    ck_assert(rows > 0 && !lines[1].failed && !csv_next(&ours, &error));
    csv_end(&ours);
    csv_end(&theirs);
    lines_close(&lines[0]);
    lines_close(&lines[1]);
    free(reference_path);
}
