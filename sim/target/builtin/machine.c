#include "target/builtin/machine.h"

#include <string.h>

#include "hardware/cpu/instruction.h"
#include "target/builtin/bus.h"
#include "target/builtin/unset.h"

enum {
    ENTRY_AFTER_LOAD_ADDRESS = 12 /* past the line of BASIC that says SYS */
};

void machine_fail_at(struct machine *machine, enum fault_kind kind, uint16_t pc, uint16_t address)
{
    machine->state.is_halted |= kind >= FAULT_FIRST_TO_HALT;
    if (machine->state.fault.kind == FAULT_NONE) {
        machine->state.fault = (struct fault){kind, pc, .address = address};
        if (machine->observer != NULL && machine->observer->fault != NULL) {
            machine->observer->fault(machine->observer, machine);
        }
    }
}

void machine_power_on(struct machine *machine, enum model model, const struct buffer *prg,
                      const struct ownership *ownership, struct disk *disk)
{
    struct cpu_state *const cpu = &machine->cpu.state;
    const uint16_t first = (uint16_t)number_at(prg->bytes, 2);
    const size_t room = CPU_MEMORY_SIZE - (size_t)first;
    const size_t size = prg->size - 2 < room ? prg->size - 2 : room;
    machine->disk = disk;
    machine->ownership = *ownership;
    memcpy(cpu->memory + first, prg->bytes + 2, size);
    ownership_guard(ownership, &machine->cpu, first, size);
    vic_power_on(&machine->state.vic, model);
    bus_power_on(machine);
    cpu->pc = (uint16_t)(first + ENTRY_AFTER_LOAD_ADDRESS);
    cpu->s = UINT8_MAX;
}

static void interrupt(struct machine *machine)
{
    if (machine->state.shows_rom && bus_is_rom(machine, CPU_IRQ_VECTOR)) {
        machine_fail(machine, FAULT_UNKNOWN_CALL, CPU_IRQ_VECTOR);
    }
    if (machine->observer != NULL && machine->observer->interrupt != NULL) {
        machine->observer->interrupt(machine->observer, machine);
    }
    machine->state.unset = 0;
    cpu_interrupt(&machine->cpu);
}

/* What only a careful look at the next instruction can tell. Returns whether it is to be run. */
static bool is_runnable(struct machine *machine)
{
    const struct cpu_state *const cpu = &machine->cpu.state;
    const uint8_t guards = cpu->guards[cpu->pc];
    if (machine->state.shows_rom && bus_is_rom(machine, cpu->pc)) {
        if (!kernal_serve(&machine->state.kernal, &machine->cpu, machine->disk)) {
            machine_fail(machine, FAULT_UNKNOWN_CALL, cpu->pc);
        }
        return false;
    }
    if (guards & GUARDS_ON_READ || cpu->memory[cpu->pc] == OP_brk_IMM) {
        machine_fail(machine, FAULT_STRAY_JUMP, cpu->pc);
        return false;
    }
    return true;
}

static bool is_observed(const struct machine *machine)
{
    return machine->observer != NULL && machine->observer->instruction != NULL;
}

static void tell_of_pause(const struct machine *machine)
{
    if (machine->observer != NULL && machine->observer->pause != NULL) {
        machine->observer->pause(machine->observer, machine);
    }
}

static void step(struct machine *machine)
{
    const struct cpu_state *const cpu = &machine->cpu.state;
    tell_of_pause(machine);
    if (!is_runnable(machine)) {
        return;
    }
    if (is_observed(machine)) {
        machine->observer->instruction(machine->observer, machine);
    }
    const uint16_t pc = cpu->pc;
    const uint8_t opcode = cpu->memory[pc];
    if (!cpu_step(&machine->cpu)) {
        machine_fail(machine, opcode_jams(opcode) ? FAULT_JAM : FAULT_UNSTABLE_OPCODE, pc);
    } else if (machine->state.unset != 0) {
        unset_follow(machine, pc, opcode);
    }
    if (machine->state.shows_rom && instruction_of(opcode)->access & ACCESS_READ &&
        bus_is_rom(machine, machine->cpu.operand_address)) {
        machine_fail_at(machine, FAULT_UNKNOWN_READ, pc, machine->cpu.operand_address);
    }
    if (cpu->has_wrapped_stack) {
        machine_fail_at(machine, FAULT_STACK, pc, CPU_STACK_PAGE);
    }
    tell_of_pause(machine);
}

static enum cpu_pause run_plainly(struct machine *machine, uint64_t limit)
{
    if (is_observed(machine) || machine->state.unset != 0 || machine->state.shows_rom) {
        return cpu_is_waiting(&machine->cpu) ? CPU_WAITS : CPU_NEEDS_STEP;
    }
    const uint64_t event = machine->state.vic.next_event;
    return cpu_run(&machine->cpu, event < limit ? event : limit);
}

bool machine_run(struct machine *machine, uint64_t cycles)
{
    struct cpu_state *const cpu = &machine->cpu.state;
    struct vic *const vic = &machine->state.vic;
    const uint64_t limit = cpu->clock + cycles;
    if (machine->state.fault.kind != FAULT_NONE) {
        return false;
    }
    step(machine);
    while (!machine->state.is_halted) {
        bus_catch_up(machine);
        cpu->is_irq_raised = vic_raises_irq(vic);
        if (cpu->clock >= limit) {
            machine_fail(machine, FAULT_HANG, cpu->pc);
        } else if (cpu->is_irq_raised && !(cpu->flags & FLAG_NO_IRQ)) {
            interrupt(machine);
        } else {
            const enum cpu_pause pause = run_plainly(machine, limit);
            if (pause == CPU_WAITS) {
                cpu->clock = vic->next_irq < limit ? vic_skip_to_irq(vic, cpu->clock) : limit;
            } else if (pause == CPU_NEEDS_STEP) {
                if (cpu->guards[cpu->pc] & GUARD_STOP && !ownership_allocate(machine)) {
                    return machine->state.fault.kind == FAULT_NONE;
                }
                step(machine);
            }
        }
    }
    return false;
}
