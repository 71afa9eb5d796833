/* Proves that a VICE works, with a few frames of a program that needs no compiler. */
#ifndef SIM_TARGET_VICE_PROBE_H
#define SIM_TARGET_VICE_PROBE_H

#include "target/vice/emulator.h"

/* Returns what ran, for the caller to free, or NULL. `options` need no PRG and no joystick port. */
char *vice_probe(const struct emulator_options *options, struct error *error);

#endif
