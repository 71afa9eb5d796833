/* What diff, check, verdict and fuzz have found, in one form from which every format is made. */
#ifndef SIM_APP_REPORT_REPORT_H
#define SIM_APP_REPORT_REPORT_H

#include <stdio.h>

#include <cJSON.h>

#include "formats/picture.h"

struct result {
    char *name; /* "rooms against vice" */
    enum outcome outcome;
    uint64_t frames;
    struct buffer text;         /* lines for a person; the first says it all in short */
    cJSON *details;             /* an object, for programs */
    struct picture *screens[2]; /* or NULL; owned */
    struct box marks[2];        /* to be shown on each; empty if there is none */
};

/* Start it zeroed, but for the command. */
struct report {
    const char *command;
    const char *trouble; /* what stopped the command short, or NULL */
    uint64_t frames;     /* if the results share one run; with 0, theirs are added up */
    struct result *results;
    size_t count;
    size_t capacity;
};

/* The result stays in place until the next is added. */
struct result *report_add(struct report *report, enum outcome outcome, uint64_t frames,
                          const char *name_format, ...) PRINTF_LIKE(4, 5);
#define result_print(result, ...) buffer_print(&(result)->text, __VA_ARGS__)
void report_free(struct report *report);

const char *outcome_name(enum outcome outcome);
size_t report_count(const struct report *report, enum outcome outcome);
bool report_has_failure(const struct report *report);

/* In each, whatever bytes a name or a text has, they stay text. */
void report_write_json(const struct report *report, FILE *file);
void report_write_junit(const struct report *report, FILE *file);
void report_write_html(const struct report *report, FILE *file);

#endif
