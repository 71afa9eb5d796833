#include "target/builtin/unset.h"

#include "target/builtin/flow.h"
#include "target/builtin/ownership.h"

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
    const uint16_t address = machine->cpu.last.address;
    const struct flow flow = flow_of(opcode);
    const uint8_t spreads_to = flow_follow(&flow, opcode, unset);
    const bool is_kept = spreads_to & IN_OPERAND;
    if (spreads_to & IN_FLOW || (is_kept && !may_hold_unset(ownership, address))) {
        machine_fail_at(machine, FAULT_UNSET_LOCAL, pc, address);
    } else if (is_kept) {
        cpu_guard(&machine->cpu, address, 1, GUARD_UNWRITTEN);
    }
    machine->state.is_followed = *unset != 0;
}
