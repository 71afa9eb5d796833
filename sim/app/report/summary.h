/* A profile, told as text or as JSON. */
#ifndef SIM_APP_REPORT_SUMMARY_H
#define SIM_APP_REPORT_SUMMARY_H

#include <stdio.h>

#include "analysis/profile/functions.h"
#include "analysis/profile/profile.h"

struct summary {
    const char *name;
    char description[256]; /* of what it ran on */
    enum model model;
    uint8_t scans_per_frame;
    bool is_foreign; /* so that its loads are the frames of its start-up */
    enum stepping stepping;
    struct profile profile;
    struct functions functions; /* none but on the built-in machine */
};

void summary_print(const struct summary *summary, FILE *file);
void summary_print_json(const struct summary *summary, FILE *file);

#endif
