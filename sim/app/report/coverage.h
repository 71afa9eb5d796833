/* What a comparison covered, in words. The caller frees each text. */
#ifndef SIM_APP_REPORT_COVERAGE_H
#define SIM_APP_REPORT_COVERAGE_H

#include "analysis/compare/comparison.h"

/* "room, x, keys (on 49 of 50)". Each of these two is NULL if its list is empty. */
char *coverage_compared(const struct comparison *comparison);
char *coverage_left_out(const struct comparison *comparison);

/* What ran on the second side and, for a file, on which frames and how those were found. */
char *coverage_description(const struct comparison *comparison);

#endif
