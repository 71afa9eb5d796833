/* Writes data.json for slow.c. */
#ifndef TESTS_TARGET_TIMING_DATA_H
#define TESTS_TARGET_TIMING_DATA_H

#include <stdlib.h>

#include "support/support.h"

struct slow_data {
    int step_work;
    int draw_work;
    int from;
    int to;
    int needs_fire;
    int is_load;
    int overflows_on_ntsc;
    int has_splits;
    int changes_bank;
};

static inline void write_data(struct slow_data data)
{
    char *const text = memory_printf(
        "{\"step_work\": %d, \"draw_work\": %d, \"from\": %d, \"to\": %d, \"needs_fire\": %d, "
        "\"is_load\": %d, \"overflows_on_ntsc\": %d, \"has_splits\": %d, \"changes_bank\": %d}",
        data.step_work, data.draw_work, data.from, data.to, data.needs_fire, data.is_load,
        data.overflows_on_ntsc, data.has_splits, data.changes_bank);
    write_text("data.json", text);
    free(text);
}

#define WRITE_DATA(...) write_data((struct slow_data){__VA_ARGS__})

#endif
