#include "hardware/cpu/instruction.h"

const struct instruction *instruction_of(uint8_t opcode)
{
    static const struct instruction instructions[256] = {
#define OPCODE(code, operation, mode, access, cycles) \
    [code] = {#operation, MODE_##mode, ACCESS_##access},
#define ALIAS(code, operation, mode) \
    [code] = {#operation, MODE_##mode, MODE_##mode == MODE_IMPLIED ? ACCESS_NONE : ACCESS_READ},
#include "hardware/cpu/opcodes.def"
    };
    return &instructions[opcode];
}
