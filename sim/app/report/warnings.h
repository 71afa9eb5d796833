/* What a packer found doubtful in a data file. */
#ifndef SIM_APP_REPORT_WARNINGS_H
#define SIM_APP_REPORT_WARNINGS_H

#include <stdio.h>
#include <string.h>

#include "base/memory.h"

/* Each warning has a zero after it. */
static inline void print_warnings(const char *program, const struct buffer *warnings)
{
    const char *const text = (const char *)warnings->bytes;
    for (size_t at = 0; at < warnings->size; at += strlen(text + at) + 1) {
        fprintf(stderr, "%s: warning: %s\n", program, text + at);
    }
}

#endif
