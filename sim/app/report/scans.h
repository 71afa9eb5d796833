/* The words and keys for the scans of a freely running C64. */
#ifndef SIM_APP_REPORT_SCANS_H
#define SIM_APP_REPORT_SCANS_H

#include <cJSON.h>

#include "analysis/compare/scans.h"

/* Neither adds anything if there were no scans. */
void scan_counts_print(const struct scan_counts *counts, struct buffer *text);
void scan_counts_to_json(const struct scan_counts *counts, cJSON *object);

/* The caller frees it. */
char *pixels_summary(const struct wrong_pixels *wrong);

#endif
