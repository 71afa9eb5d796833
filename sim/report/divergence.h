/* A comparison, as a result. */
#ifndef SIM_REPORT_DIVERGENCE_H
#define SIM_REPORT_DIVERGENCE_H

#include "compare/comparison.h"
#include "report/report.h"

/*
 * `subject` is the game's name. `replay` is the command that shows a divergence again, or NULL.
 * Takes the comparison's screens.
 */
struct result *report_add_comparison(struct report *report, const char *subject,
                                     struct comparison *comparison, const char *replay);

#endif
