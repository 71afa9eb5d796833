/* Reads a trace row by row: its frame numbers and its input. The other columns are the caller's. */
#ifndef SIM_FORMATS_TRACE_READER_H
#define SIM_FORMATS_TRACE_READER_H

#include "formats/trace/csv.h"
#include "formats/trace/script.h"

struct trace_reader {
    struct csv csv;
    /* Each may be CSV_NO_COLUMN. A trace with no frame column has a row for each command. */
    size_t frame_column;
    size_t joy_column;
    size_t joy2_column;
    size_t typed_column;
    size_t command_column;
    uint64_t rows;  /* read so far */
    uint64_t frame; /* of the current row; in a trace of commands, its number from 1 */
};

bool trace_is_header(const char *line);

/* Takes the current line as the header. Call csv_end whatever it returns. */
bool trace_begin(struct trace_reader *trace, struct lines *lines, struct error *error);

/* A column named joy2 is input only to a game of two players. In another it may be a field. */
void trace_set_inputs(struct trace_reader *trace, uint8_t inputs);

/* False at the end, and at an error, which sets the lines' `failed`. */
bool trace_next(struct trace_reader *trace, struct error *error);

static inline bool trace_counts_commands(const struct trace_reader *trace)
{
    return trace->frame_column == CSV_NO_COLUMN;
}

static inline bool trace_has_input(const struct trace_reader *trace)
{
    return trace_counts_commands(trace) || trace->joy_column != CSV_NO_COLUMN ||
           trace->joy2_column != CSV_NO_COLUMN || trace->typed_column != CSV_NO_COLUMN;
}

/* The current row's input, once for each row. The step lasts as long as the row. */
bool trace_read_input(struct trace_reader *trace, struct script_step *step, struct error *error);

#endif
