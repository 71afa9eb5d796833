/* The half of the translator that joins stencils into a block, in memory that can be run. */
#ifndef SIM_HARDWARE_CPU_EMIT_H
#define SIM_HARDWARE_CPU_EMIT_H

#include "hardware/cpu/cpu.h"
#include "hardware/cpu/stencil.h"

enum {
    /* A long run of code is cut at fixed places, so that blocks which begin apart soon meet. */
    BLOCK_GRID = 128, /* bytes of the 6502's */
    SHORTEST_CUT = 32,
    MAX_BLOCK_SIZE = BLOCK_GRID + SHORTEST_CUT + 2
};

struct block_plan {
    size_t count;
    size_t end; /* the address after the last instruction */
    struct planned {
        uint16_t pc;
        uint16_t operand; /* a fixed branch's is its target */
        uint8_t opcode;
        bool crosses_page; /* if it is a fixed branch */
        uint8_t variant;
        uint8_t checked_cycles; /* if the deadline is checked before it: the most until the next */
    } instructions[MAX_BLOCK_SIZE];
};

bool emit_has_room(const struct cpu_translation *translation);

/* Changes an entry of `blocks`, and the jumps that go straight there. */
void emit_set_block(struct cpu_translation *translation, size_t pc, void *handler);

/* Returns the block's cpu_handler. It adds the checks, and the quiet variants but a branch's. */
void *emit_block(struct cpu_translation *translation, struct block_plan *plan);

#endif
