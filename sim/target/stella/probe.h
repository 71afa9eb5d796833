/* Proves that a Stella works, with a few frames of a ROM that needs no compiler. */
#ifndef SIM_TARGET_STELLA_PROBE_H
#define SIM_TARGET_STELLA_PROBE_H

#include "base/error.h"

/* Returns what ran, for the caller to free, or NULL. */
char *stella_probe(const char *program, struct error *error);

#endif
