#include "target/builtin/unset.h"

#include <string.h>

#include "hardware/cpu/instruction.h"
#include "target/builtin/ownership.h"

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

/* Whatever is not here is taken to change nothing, which errs towards silence. */
static const struct flow {
    const char *names;
    uint8_t from;
    uint8_t to;
} flows[] = {
    {"lda", IN_OPERAND, IN_A | IN_NZ},
    {"ldx", IN_OPERAND, IN_X | IN_NZ},
    {"ldy", IN_OPERAND, IN_Y | IN_NZ},
    {"sta", IN_A, IN_OPERAND},
    {"stx", IN_X, IN_OPERAND},
    {"sty", IN_Y, IN_OPERAND},
    {"tax", IN_A, IN_X | IN_NZ},
    {"tay", IN_A, IN_Y | IN_NZ},
    {"txa", IN_X, IN_A | IN_NZ},
    {"tya", IN_Y, IN_A | IN_NZ},
    {"inx dex", IN_X, IN_NZ},
    {"iny dey", IN_Y, IN_NZ},
    {"and ora eor", IN_A | IN_OPERAND, IN_A | IN_NZ},
    {"adc sbc", IN_A | IN_OPERAND | IN_CARRY, IN_A | IN_NZ | IN_CARRY},
    {"bit", IN_OPERAND, IN_NZ},
    {"cmp", IN_A | IN_OPERAND, IN_NZ | IN_CARRY},
    {"cpx", IN_X | IN_OPERAND, IN_NZ | IN_CARRY},
    {"cpy", IN_Y | IN_OPERAND, IN_NZ | IN_CARRY},
    {"inc dec", IN_OPERAND, IN_OPERAND | IN_NZ},
    {"asl lsr", IN_OPERAND, IN_OPERAND | IN_NZ | IN_CARRY},
    {"rol ror", IN_OPERAND | IN_CARRY, IN_OPERAND | IN_NZ | IN_CARRY},
    {"beq bne bmi bpl", IN_NZ, IN_FLOW},
    {"bcc bcs", IN_CARRY, IN_FLOW},
    {"clc sec", 0, IN_CARRY},
    {"pla", 0, IN_A | IN_NZ},
    {"tsx", 0, IN_X | IN_NZ},
    {"plp rti", 0, IN_NZ | IN_CARRY},
};

static uint8_t with_operand_in_a(uint8_t holders)
{
    return holders & IN_OPERAND ? holders ^ IN_OPERAND ^ IN_A : holders;
}

static struct flow flow_of(uint8_t opcode)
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
    return flow;
}

static uint8_t index_of(enum mode mode)
{
    if (mode == MODE_ZPX || mode == MODE_ABSX || mode == MODE_INDX) {
        return IN_X;
    }
    return mode == MODE_ZPY || mode == MODE_ABSY || mode == MODE_INDY ? IN_Y : 0;
}

/* Anywhere but in what is compared: the state, the bank and the chips. */
static bool may_hold_unset(const struct ownership *ownership, uint16_t address)
{
    return area_holds(ownership->zero_page, address) || area_holds(ownership->c_stack, address) ||
           (area_holds(ownership->variables, address) && !area_holds(ownership->state, address));
}

void unset_read(struct ownership *ownership, uint16_t address)
{
    struct machine *const machine = ownership->machine;
    if (machine->cpu.state.guards[address] & GUARD_PROTECTED) {
        machine_fail(machine, FAULT_UNWRITTEN_READ, address);
    } else {
        ownership->run.unset |= IN_OPERAND;
        machine->state.is_followed = true;
    }
}

void unset_follow(struct ownership *ownership, uint16_t pc)
{
    struct machine *const machine = ownership->machine;
    const uint8_t opcode = machine->cpu.last.opcode;
    uint8_t *const unset = &ownership->run.unset;
    const enum mode mode = instruction_of(opcode)->mode;
    const uint16_t address = machine->cpu.last.address;
    const struct flow flow = flow_of(opcode);
    uint8_t spreads_to = *unset & flow.from ? flow.to : 0;
    if (opcode == OP_and_IMM) {
        spreads_to &= (uint8_t)~IN_A; /* which is how a bit-field gets its first value */
    }
    const bool is_kept = spreads_to & IN_OPERAND;
    if (*unset & index_of(mode) || spreads_to & IN_FLOW ||
        (is_kept && !may_hold_unset(ownership, address))) {
        machine_fail_at(machine, FAULT_UNSET_LOCAL, pc, address);
    } else if (is_kept) {
        cpu_guard(&machine->cpu, address, 1, GUARD_UNWRITTEN);
    }
    *unset = (uint8_t)(((*unset & ~flow.to) | spreads_to) & ~(IN_OPERAND | IN_FLOW));
    machine->state.is_followed = *unset != 0;
}
