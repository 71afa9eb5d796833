/* Verdict values as a file: written for a compiler or an assembler, and read back in any form. */
#ifndef SIM_ANALYSIS_VERDICT_EXPECTATIONS_H
#define SIM_ANALYSIS_VERDICT_EXPECTATIONS_H

#include <stdio.h>

#include "subject/game.h"

enum expectation_format {
    EXPECTATIONS_C,
    EXPECTATIONS_JSON,
    EXPECTATIONS_CA65,
    EXPECTATIONS_KICKASS,
    EXPECTATIONS_CHECKS /* a screen check file, which check/check.h writes */
};

void expectations_print(const struct verdict_values *verdict, uint64_t frames,
                        enum expectation_format format, FILE *file);

/* Replaces every value of `verdict`, whose names the file must match one for one. */
bool expectations_read(struct verdict_values *verdict, const char *path, struct error *error);

#endif
