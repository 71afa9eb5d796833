/* Writes a trace: CSV with `frame`, `joy`, `joy2` and `typed` if the game has them, and the
 * columns. */
#ifndef SIM_FORMATS_TRACE_WRITER_H
#define SIM_FORMATS_TRACE_WRITER_H

#include <twin64/game.h>

#include "base/file.h"

struct trace_writer {
    struct output output;
    size_t column_count;
    uint8_t inputs; /* enum inputs */
    char *row;
};

bool trace_open(struct trace_writer *writer, const char *path, const char *const *names,
                size_t count, uint8_t inputs, struct error *error);

/* False once the file can take no more; trace_close then says why. */
bool trace_write(struct trace_writer *writer, uint64_t frame, const struct game_input *frame_input,
                 const int64_t *values);

bool trace_close(struct trace_writer *writer, bool keep, struct error *error);

#endif
