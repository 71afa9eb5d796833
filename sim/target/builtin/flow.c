#include "target/builtin/flow.h"

#include <string.h>

#include "base/memory.h"

/* Whatever is not here is taken to change nothing, which errs towards silence. */
static const struct flow flows[] = {
    {"lda", IN_OPERAND, .to = IN_A | IN_NZ},
    {"ldx", IN_OPERAND, .to = IN_X | IN_NZ},
    {"ldy", IN_OPERAND, .to = IN_Y | IN_NZ},
    {"sta", IN_A, .to = IN_OPERAND},
    {"stx", IN_X, .to = IN_OPERAND},
    {"sty", IN_Y, .to = IN_OPERAND},
    {"tax", IN_A, .to = IN_X | IN_NZ},
    {"tay", IN_A, .to = IN_Y | IN_NZ},
    {"txa", IN_X, .to = IN_A | IN_NZ},
    {"tya", IN_Y, .to = IN_A | IN_NZ},
    {"inx dex", IN_X, .to = IN_NZ},
    {"iny dey", IN_Y, .to = IN_NZ},
    {"and ora eor", IN_A | IN_OPERAND, .to = IN_A | IN_NZ},
    {"adc sbc", IN_A | IN_OPERAND | IN_CARRY, .to = IN_A | IN_NZ | IN_CARRY},
    {"bit", IN_OPERAND, .to = IN_NZ},
    {"cmp", IN_A | IN_OPERAND, .to = IN_NZ | IN_CARRY},
    {"cpx", IN_X | IN_OPERAND, .to = IN_NZ | IN_CARRY},
    {"cpy", IN_Y | IN_OPERAND, .to = IN_NZ | IN_CARRY},
    {"inc dec", IN_OPERAND, .to = IN_OPERAND | IN_NZ},
    {"asl lsr", IN_OPERAND, .to = IN_OPERAND | IN_NZ | IN_CARRY},
    {"rol ror", IN_OPERAND | IN_CARRY, .to = IN_OPERAND | IN_NZ | IN_CARRY},
    {"beq bne bmi bpl", IN_NZ, .to = IN_FLOW},
    {"bcc bcs", IN_CARRY, .to = IN_FLOW},
    {"clc sec", 0, .to = IN_CARRY},
    {"pla", 0, .to = IN_A | IN_NZ},
    {"tsx", 0, .to = IN_X | IN_NZ},
    {"plp rti", 0, .to = IN_NZ | IN_CARRY},
};

static uint8_t with_operand_in_a(uint8_t holders)
{
    return holders & IN_OPERAND ? holders ^ IN_OPERAND ^ IN_A : holders;
}

static uint8_t index_of(enum mode mode)
{
    if (mode == MODE_ZPX || mode == MODE_ABSX || mode == MODE_INDX) {
        return IN_X;
    }
    return mode == MODE_ZPY || mode == MODE_ABSY || mode == MODE_INDY ? IN_Y : 0;
}

struct flow flow_of(uint8_t opcode)
{
    const struct instruction *const instruction = instruction_of(opcode);
    struct flow flow = {0};
    for (size_t at = 0; at < COUNT_OF(flows) && flow.names == NULL; ++at) {
        flow = strstr(flows[at].names, instruction->name) != NULL ? flows[at] : flow;
    }
    if (instruction->mode == MODE_A) {
        flow.from = with_operand_in_a(flow.from);
        flow.to = with_operand_in_a(flow.to);
    }
    flow.index = index_of(instruction->mode);
    return flow;
}
