/*
 * An NMOS 6502 with its 64 KiB: exact cycles, decimal mode and the stable undocumented opcodes.
 *
 * It has two paths. cpu_run is the fast path and knows only plain memory: it stops short of any
 * instruction that touches a guarded address. cpu_step, the slow path, then runs that one through
 * `bus`. So chips, breakpoints and checks cost nothing until they are met.
 *
 * Start the struct zeroed. Fill `memory` directly only before the first run; later use cpu_poke.
 */
#ifndef SIM_HARDWARE_CPU_CPU_H
#define SIM_HARDWARE_CPU_CPU_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CPU_MEMORY_SIZE 65536

enum cpu_address {
    CPU_STACK_PAGE = 0x0100,
    CPU_IRQ_VECTOR = 0xFFFE
};

enum cpu_flag {
    FLAG_CARRY = 0x01,
    FLAG_ZERO = 0x02,
    FLAG_NO_IRQ = 0x04,
    FLAG_DECIMAL = 0x08,
    FLAG_BREAK = 0x10,
    FLAG_UNUSED = 0x20,
    FLAG_OVERFLOW = 0x40,
    FLAG_NEGATIVE = 0x80
};

/* Why an address is not plain memory. Pushes, pulls and fetches of operands pass every guard. */
enum cpu_guard {
    GUARD_DECODED = 0x01,   /* the processor's own: an opcode that it has decoded */
    GUARD_STOP = 0x02,      /* cpu_run stops before an instruction here */
    GUARD_CHIP_READ = 0x04, /* the rest are the owner's, who meets them in `bus` */
    GUARD_CHIP_WRITE = 0x08,
    GUARD_UNWRITTEN = 0x10,
    GUARD_PROTECTED = 0x20,
    GUARD_WATCHED = 0x40,
    GUARD_PAUSE = 0x80, /* as GUARD_STOP, for an owner with two reasons */
    GUARDS_ON_READ = GUARD_CHIP_READ | GUARD_UNWRITTEN,
    GUARDS_ON_WRITE =
        GUARD_DECODED | GUARD_CHIP_WRITE | GUARD_UNWRITTEN | GUARD_PROTECTED | GUARD_WATCHED,
    GUARDS_ON_RUN = GUARD_STOP | GUARD_PAUSE | GUARDS_ON_READ
};

struct cpu;

/* For guarded addresses. The clock already stands at the instruction's end, and pc at its start. */
struct cpu_bus {
    uint8_t (*read)(struct cpu *cpu, uint16_t address);
    void (*write)(struct cpu *cpu, uint16_t address, uint8_t value);
};

/* All that a run depends on. */
struct cpu_state {
    uint8_t memory[CPU_MEMORY_SIZE];
    uint8_t guards[CPU_MEMORY_SIZE]; /* enum cpu_guard */
    uint64_t clock;                  /* cycles; the owner adds those that other chips steal */
    uint16_t pc;
    uint8_t a;
    uint8_t x;
    uint8_t y;
    uint8_t s;
    uint8_t flags;          /* never FLAG_BREAK or FLAG_UNUSED */
    bool is_irq_raised;     /* the owner's: cpu_run then returns when interrupts are let in */
    bool has_wrapped_stack; /* set by a push past the bottom of the stack's page */
};

/* By address. The owner may clear `branches` at any time. */
struct cpu_coverage {
    uint8_t reached[CPU_MEMORY_SIZE]; /* 1 where an instruction has ever begun */
    uint32_t reached_count;
    /* Counts, modulo 256: at a branch's address when it fell through, at the next when it was
     * taken. */
    uint8_t branches[CPU_MEMORY_SIZE + 1];
};

struct cpu {
    struct cpu_state state;
    struct cpu_coverage coverage;
    struct cpu_bus bus;       /* needed only if the owner sets guards */
    uint16_t operand_address; /* of the last cpu_step, if it had one */
    uint64_t deadline;
    uint16_t handlers[CPU_MEMORY_SIZE]; /* what run.c has made of each address; 0 is nothing yet */
};

enum cpu_pause {
    CPU_AT_DEADLINE, /* or has let in a raised interrupt */
    CPU_NEEDS_STEP,  /* the next instruction is for cpu_step */
    CPU_WAITS        /* see cpu_is_waiting */
};

/* Runs whole instructions, at least one if it can, until the clock has reached `deadline`. */
enum cpu_pause cpu_run(struct cpu *cpu, uint64_t deadline);

/* Whether it is in a loop of LDA and BEQ on a zero-page flag, which only an interrupt can end. */
bool cpu_is_waiting(const struct cpu *cpu);

/* One instruction. False, with nothing done, for an opcode that jams or is unstable. */
bool cpu_step(struct cpu *cpu);

void cpu_interrupt(struct cpu *cpu);

/* As RTS, for a routine that the owner has served in the program's place. */
void cpu_return(struct cpu *cpu);

/* Drops what has been decoded from the opcode at this address, or of all in a range. */
void cpu_forget(struct cpu *cpu, uint16_t address);
void cpu_forget_range(struct cpu *cpu, uint16_t first, size_t size);

static inline void cpu_poke(struct cpu *cpu, uint16_t address, uint8_t value)
{
    if (cpu->state.guards[address] & GUARD_DECODED) {
        cpu_forget(cpu, address);
    }
    cpu->state.memory[address] = value;
}

void cpu_guard(struct cpu *cpu, uint16_t first, size_t size, uint8_t guards);
void cpu_unguard(struct cpu *cpu, uint16_t first, size_t size, uint8_t guards);

/* Goes back to a copy of `state`, which may be another processor's. Coverage stays. */
void cpu_restore(struct cpu *cpu, const struct cpu_state *saved);

#endif
