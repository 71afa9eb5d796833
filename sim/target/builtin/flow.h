/* How each instruction passes on a value that was never set. */
#ifndef SIM_TARGET_BUILTIN_FLOW_H
#define SIM_TARGET_BUILTIN_FLOW_H

#include "hardware/cpu/instruction.h"

/* Where an unset value can be. */
enum holder {
    IN_A = 0x01,
    IN_X = 0x02,
    IN_Y = 0x04,
    IN_NZ = 0x08,
    IN_CARRY = 0x10,
    IN_OPERAND = 0x20,
    IN_FLOW = 0x40 /* as a result: the instruction decides something by it */
};

/* Sets of holders. */
struct flow {
    const char *names;
    uint8_t from;
    uint8_t to;
    uint8_t index; /* that its operand's address depends on */
};

struct flow flow_of(uint8_t opcode);

/* Moves the set of holders past the instruction. Returns those that it has passed a value to. */
static inline uint8_t flow_follow(const struct flow *flow, uint8_t opcode, uint8_t *unset)
{
    uint8_t reached = (*unset & flow->from ? flow->to : 0) | (*unset & flow->index ? IN_FLOW : 0);
    if (opcode == OP_and_IMM) {
        reached &= (uint8_t)~IN_A; /* which is how a bit-field gets its first value */
    }
    *unset = (uint8_t)(((*unset & ~flow->to) | reached) & ~(IN_OPERAND | IN_FLOW));
    return reached;
}

#endif
