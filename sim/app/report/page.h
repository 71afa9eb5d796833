/* The parts of the HTML report. */
#ifndef SIM_APP_REPORT_PAGE_H
#define SIM_APP_REPORT_PAGE_H

#include "app/report/report.h"
#include "app/report/summary.h"

/* All before the page's header, and all after its <main>. */
void page_begin(const char *command, const char *title, FILE *file);
void page_end(FILE *file);

/* Writes `before` and `after` as they are, and between them `text` as text. */
void page_text(const char *before, const char *text, const char *after, FILE *file);

/* The result's screens side by side, with the cells in which they differ marked and enlarged. */
void page_screens(const struct result *result, FILE *file);

/* Of a result with a "divergence" in its details. */
void page_divergence(const struct result *result, FILE *file);

/* A whole page. */
void page_write_profile(const struct summary *summary, FILE *file);

#endif
