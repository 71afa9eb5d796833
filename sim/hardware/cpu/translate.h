/*
 * Translation of a run of 6502 code into a block of the PC's own, by copying a stencil for each
 * instruction and patching its holes. A block is a handler like the interpreter's, and leaves to
 * the interpreter whatever is out of the ordinary.
 *
 * A block relies on more than the interpreter does: that its operands stay as they are, and that
 * the fixed addresses which it uses stay unguarded. These calls tell it when that ends. It then
 * translates that place more cautiously.
 */
#ifndef SIM_HARDWARE_CPU_TRANSLATE_H
#define SIM_HARDWARE_CPU_TRANSLATE_H

#include "hardware/cpu/cpu.h"

/* Gives the program counter's address its entry in `blocks`. */
void translate_block(struct cpu *cpu);

/* Before the program writes to an address with GUARD_DECODED. */
void translate_note_write(struct cpu *cpu, uint16_t address, uint8_t value);

/* When these guards are set on a range. */
void translate_note_guards(struct cpu *cpu, size_t first, size_t size, uint8_t guards);

/* cpu_forget's part. */
void translate_forget(struct cpu *cpu, uint16_t address);

#endif
