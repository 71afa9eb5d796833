/* Another program on the built-in machine. */
#ifndef SIM_TARGET_BUILTIN_FOREIGN_H
#define SIM_TARGET_BUILTIN_FOREIGN_H

#include "hardware/c64/machine.h"
#include "target/target.h"

struct machine *builtin_foreign_machine(struct target *target);

#endif
