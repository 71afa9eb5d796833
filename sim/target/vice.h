/* What both ways of running a game in VICE share. */
#ifndef SIM_TARGET_VICE_H
#define SIM_TARGET_VICE_H

#include "program/program.h"
#include "target/target.h"
#include "vice/emulator.h"

/* They point into `program`, which may be opened afterwards. */
struct emulator_options vice_options(const struct target_options *options,
                                     const struct program *program);

/* Any stop but the one awaited means that the program has jumped where it should not. */
bool vice_run_to(struct emulator *emulator, uint16_t address, struct error *error);

#endif
