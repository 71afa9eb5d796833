/*
 * Values read from locals that were never written. Correct C copies such values, as when it assigns
 * a struct that is half filled, so they are followed through the registers and memory, and only a
 * program that depends on one is at fault.
 */
#ifndef SIM_TARGET_BUILTIN_UNSET_H
#define SIM_TARGET_BUILTIN_UNSET_H

#include <stdint.h>

struct ownership;

/* For a read of RAM with GUARD_UNWRITTEN. */
void unset_read(struct ownership *ownership, uint16_t address);

/* After each instruction, while `unset` is not zero. It began at `pc`. */
void unset_follow(struct ownership *ownership, uint16_t pc);

#endif
