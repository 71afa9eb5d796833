/* Small PRGs for the machine's tests: an assembler of sorts, and seeded programs that use the
 * chips. */
#ifndef TESTS_HARDWARE_MACHINE_PROGRAMS_H
#define TESTS_HARDWARE_MACHINE_PROGRAMS_H

#include "base/memory.h"
#include "hardware/cpu/instruction.h"

enum {
    PROGRAM_ENTRY = 0x080D
};

/* A line of BASIC that calls what follows. The caller frees its bytes. */
struct buffer program_begin(void);

/* The address of the next instruction. A branch's operand is its target's address. */
uint16_t program_here(const struct buffer *prg);
void program_add(struct buffer *prg, uint8_t opcode, uint32_t operand);
void program_store(struct buffer *prg, uint16_t address, uint32_t value);

/* Writes it to a file, and frees it. */
void program_write(struct buffer *prg, const char *path);

/*
 * Loops for ever over writes to the chips, reads that it keeps, changes to video memory and waits,
 * under interrupts from the VIC-II and both CIAs. It needs no ROM once it has begun.
 */
struct buffer program_random(uint64_t seed);

#endif
