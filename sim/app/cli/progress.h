/* A search's progress on stderr: one line that a terminal rewrites, or elsewhere a few lines. */
#ifndef SIM_APP_CLI_PROGRESS_H
#define SIM_APP_CLI_PROGRESS_H

#include <stdint.h>

#include "base/error.h"

struct progress {
    const char *subject;
    uint64_t began; /* nanoseconds */
    double next;    /* seconds */
    bool is_terminal;
    int shown_width;
};

void progress_begin(struct progress *progress, const char *subject);
double progress_seconds(const struct progress *progress);
bool progress_is_due(const struct progress *progress);
void progress_show(struct progress *progress, const char *format, ...) PRINTF_LIKE(2, 3);

/* Before anything else is printed. */
void progress_clear(struct progress *progress);

#endif
