/* What diff, check, verdict and fuzz have found, in one form from which every format is made. */
#ifndef SIM_REPORT_REPORT_H
#define SIM_REPORT_REPORT_H

#include <stdio.h>

#include <cJSON.h>

#include "video/picture.h"

enum outcome {
    OUTCOME_PASSED,
    OUTCOME_FAILED,
    OUTCOME_NOT_JUDGED
};

struct result {
    char *name; /* "rooms against vice" */
    enum outcome outcome;
    uint64_t frames;
    struct buffer text;         /* lines for a person; the first says it all in short */
    cJSON *details;             /* an object, for programs */
    struct picture *screens[2]; /* or NULL; owned */
};

/* Start it zeroed, but for the command. */
struct report {
    const char *command;
    struct result *results;
    size_t count;
    size_t capacity;
};

/* The result stays in place until the next is added. */
struct result *report_add(struct report *report, enum outcome outcome, uint64_t frames,
                          const char *name_format, ...) PRINTF_LIKE(4, 5);
void result_print(struct result *result, const char *format, ...) PRINTF_LIKE(2, 3);
void report_free(struct report *report);

bool report_has_failure(const struct report *report);
void report_write_json(const struct report *report, FILE *file);

#endif
