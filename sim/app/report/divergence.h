/* A comparison, as a result in words and JSON. */
#ifndef SIM_APP_REPORT_DIVERGENCE_H
#define SIM_APP_REPORT_DIVERGENCE_H

#include "analysis/blame/blame.h"
#include "analysis/compare/comparison.h"
#include "app/report/report.h"

/*
 * `subject` is the game's name. `blame` may be NULL, and so may `replay`, the command that shows a
 * divergence again. Takes the comparison's screens.
 */
struct result *report_add_comparison(struct report *report, const char *subject,
                                     struct comparison *comparison, const struct blame *blame,
                                     const char *replay);

/* What went wrong, in a few words: "x", or "vice hangs ...". The caller frees it. */
char *divergence_summary(const struct divergence *divergence);

#endif
