/* The built-in machine's faults, in words. */
#ifndef SIM_TARGET_BUILTIN_FAULT_H
#define SIM_TARGET_BUILTIN_FAULT_H

#include "base/fault.h"

struct error;
struct labels;

/* As a target tells of a game's own failure: "jams the processor at $0A3F (take_exit+12)". */
void fault_explain(const struct fault *fault, const struct labels *labels, struct error *error);

#endif
