/* Blame, in words. */
#ifndef SIM_APP_REPORT_BLAME_H
#define SIM_APP_REPORT_BLAME_H

#include <cJSON.h>

#include "analysis/blame/blame.h"
#include "target/playback.h"

/* "move.c:41 in take_exit". The place has a file. */
void place_print(const struct source_place *place, struct buffer *text);

/* Appends its `file` and `line` to an array, unless it is NULL or has no file. */
void place_add_to_json(cJSON *places, const struct source_place *place);

/* Appends whole lines. */
void blame_print(const struct blame *blame, struct buffer *text);

/* The `file` and `line` of each place that those lines name, in order. */
cJSON *blame_places_to_json(const struct blame *blame);

/*
 * For a command that runs one target, once its playback has failed and is closed: makes the error's
 * message whole, and adds the source line of a fault that the built-in machine had.
 */
void blame_explain(const struct playback *playback, const struct target_options *options,
                   const struct input_plan *plan, struct error *error);

#endif
