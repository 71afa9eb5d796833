#include "hardware/cpu/instruction.h"

/* For an alias to take from its instruction. */
enum {
#define OPCODE(code, operation, mode, access, cycles) \
    ACCESS_OF_##operation##_##mode = ACCESS_##access, CYCLES_OF_##operation##_##mode = (cycles),
#define ALIAS(code, operation, mode)
#include "hardware/cpu/opcodes.def"
};

const struct instruction *instruction_of(uint8_t opcode)
{
    static const struct instruction instructions[256] = {
#define ALIAS(code, operation, mode)                                                \
    [code] = {#operation, MODE_##mode, (enum access)ACCESS_OF_##operation##_##mode, \
              CYCLES_OF_##operation##_##mode},
#define OPCODE(code, operation, mode, access, cycles) ALIAS(code, operation, mode)
#include "hardware/cpu/opcodes.def"
    };
    return &instructions[opcode];
}
