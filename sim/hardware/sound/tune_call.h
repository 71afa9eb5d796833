/* Calls a tune's player on a bare 6502, as model/include/twin64/tune.inc does on a C64. */
#ifndef SIM_HARDWARE_SOUND_TUNE_CALL_H
#define SIM_HARDWARE_SOUND_TUNE_CALL_H

#include "base/error.h"
#include "hardware/cpu/cpu.h"

#define TUNE_TIMER 0xDC04 /* CIA 1's timer A */

/* The processor's port and the I/O area. */
bool tune_is_chip(uint32_t address);

/* Sends accesses of the chips to the processor's bus. */
void tune_guard_chips(struct cpu *cpu);

/* Fails at any GUARD_STOP. The message follows the routine's name: "does not return". */
bool tune_call(struct cpu *cpu, uint16_t routine, uint8_t a, struct error *error);

#endif
