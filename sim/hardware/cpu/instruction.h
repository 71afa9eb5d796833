/* What each opcode is, for whoever looks at a program without running it. */
#ifndef SIM_HARDWARE_CPU_INSTRUCTION_H
#define SIM_HARDWARE_CPU_INSTRUCTION_H

#include <stdbool.h>
#include <stdint.h>

enum mode {
    MODE_IMPLIED,
    MODE_A,
    MODE_IMM, /* from here on, a byte follows the opcode */
    MODE_REL,
    MODE_ZP,
    MODE_ZPX,
    MODE_ZPY,
    MODE_INDX,
    MODE_INDY,
    MODE_ABS, /* from here on, two */
    MODE_ABSX,
    MODE_ABSY,
    MODE_IND
};

/* What it does with its operand, or with the stack. */
enum access {
    ACCESS_NONE = 0,
    ACCESS_READ = 1,
    ACCESS_WRITE = 2,
    ACCESS_MODIFY = ACCESS_READ | ACCESS_WRITE,
    ACCESS_PUSH = 4,
    ACCESS_PULL = 8
};

/* Such as OP_lda_ZP. */
enum opcode {
#define OPCODE(code, operation, mode, access, cycles) OP_##operation##_##mode = (code),
#define ALIAS(code, operation, mode)
#include "hardware/cpu/opcodes.def"
};

struct instruction {
    char name[4]; /* empty for an opcode that jams */
    enum mode mode;
    enum access access;
    uint8_t cycles; /* the least */
};

const struct instruction *instruction_of(uint8_t opcode);

static inline uint8_t mode_size(enum mode mode)
{
    return (uint8_t)(1 + (mode >= MODE_IMM) + (mode >= MODE_ABS));
}

/* The most cycles that indexing across a page, or a branch, can add. */
#define MOST_EXTRA_CYCLES(mode, access) \
    (2 * ((mode) == MODE_REL) +         \
     ((access) == ACCESS_READ &&        \
      ((mode) == MODE_INDY || (mode) == MODE_ABSX || (mode) == MODE_ABSY)))

/* Whether it never goes on to the next instruction. */
static inline bool opcode_jumps(uint8_t opcode)
{
    return opcode == OP_jmp_ABS || opcode == OP_jmp_IND || opcode == OP_jsr_ABS ||
           opcode == OP_rts_IMPLIED || opcode == OP_rti_IMPLIED || opcode == OP_brk_IMM;
}

static inline bool opcode_jams(uint8_t opcode)
{
    return instruction_of(opcode)->name[0] == '\0';
}

static inline bool opcode_is_unstable(uint8_t opcode)
{
    return opcode == OP_ane_IMM || opcode == OP_lxa_IMM || opcode == OP_sha_INDY ||
           opcode == OP_sha_ABSY || opcode == OP_shx_ABSY || opcode == OP_shy_ABSX ||
           opcode == OP_tas_ABSY;
}

#endif
