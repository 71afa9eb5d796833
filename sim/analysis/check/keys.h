/* The keys of a check file that mean nothing to twin64. */
#ifndef SIM_ANALYSIS_CHECK_KEYS_H
#define SIM_ANALYSIS_CHECK_KEYS_H

#include "base/json.h"

/*
 * `known` lists the object's real keys, separated by spaces. A key that looks like a misspelling of
 * one is an error. Any other is added to `ignored`, once.
 */
bool keys_check(const struct json_file *file, const cJSON *object, const char *known,
                struct buffer *ignored, struct error *error);

#endif
