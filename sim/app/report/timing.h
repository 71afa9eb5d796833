/* Late frames and loads, in the same words and keys in every report. */
#ifndef SIM_APP_REPORT_TIMING_H
#define SIM_APP_REPORT_TIMING_H

#include <cJSON.h>

#include "target/target.h"

/* A line for each kind that there has been. */
void frame_counts_print(const struct frame_counts *counts, struct buffer *text);

void frame_counts_to_json(const struct frame_counts *counts, cJSON *object);

#endif
