#include "hardware/c64/machine.h"

#include <string.h>

#include "hardware/c64/bus.h"
#include "hardware/cpu/instruction.h"
#include "hardware/cpu/poll.h"

enum {
    RESET_CYCLES = 6
};

void machine_fail_at(struct machine *machine, enum fault_kind kind, uint16_t pc, uint16_t address)
{
    machine->state.is_halted |= kind >= FAULT_FIRST_TO_HALT;
    cpu_shorten_run(&machine->cpu, 0);
    if (machine->state.fault.kind == FAULT_NONE) {
        machine->state.fault = (struct fault){.kind = kind, .pc = pc, .address = address};
        TELL_OBSERVERS(machine, fault, machine)
    }
}

/* As many real machines, and VICE, begin: runs of four bytes, inverted in each 16 KiB. */
static void fill_ram(uint8_t *memory)
{
    for (size_t address = 0; address < CPU_MEMORY_SIZE; ++address) {
        memory[address] = ((address + 2) / 4 + address / BANK_SIZE) % 2 ? UINT8_MAX : 0;
    }
}

static void stand_in_for_roms(struct machine *machine)
{
    static const struct {
        uint16_t address;
        uint8_t value;
    } writes[] = {
        {PORT_LINES, 0x37},         {PORT_DIRECTION, 0x2F},     {CIA_1 + CIA_DIRECTION_A, 0xFF},
        {CIA_1 + CIA_PORT_A, 0x7F}, {CIA_2 + CIA_PORT_A, 0x07}, {CIA_2 + CIA_DIRECTION_A, 0x3F}};
    for (size_t at = 0; at < COUNT_OF(writes); ++at) {
        c64_bus.write(&machine->cpu, writes[at].address, writes[at].value);
    }
    machine->cpu.state.s = UINT8_MAX;
}

void machine_power_on(struct machine *machine, enum model model, const struct roms *roms,
                      struct disk *disk)
{
    struct cpu_state *const cpu = &machine->cpu.state;
    struct machine_state *const state = &machine->state;
    machine->roms = roms;
    machine->disk = disk;
    machine->cpu.bus = c64_bus;
    cpu->clock = RESET_CYCLES;
    cpu_set_flags(cpu, FLAG_NO_IRQ);
    if (roms != NULL) {
        fill_ram(cpu->memory);
    }
    state->irq_at = state->nmi_at = state->second_irq_at = CLOCK_NEVER;
    vic_power_on(&state->vic, model);
    cia_power_on(&state->cias[0], model, cpu->clock);
    cia_power_on(&state->cias[1], model, cpu->clock);
    sid_bus_power_on(&state->sid);
    banks_power_on(machine);
    if (roms == NULL) {
        state->wait_loops.next_search = CLOCK_NEVER;
        stand_in_for_roms(machine);
    } else {
        cpu->pc = (uint16_t)number_at(machine_rom(machine, CPU_RESET_VECTOR), 2);
        machine_show(machine, NULL);
    }
}

void machine_show(struct machine *machine, struct picture *picture)
{
    struct vic *const vic = &machine->state.vic;
    for (uint8_t reg = 0; reg < VIC_REGISTER_COUNT; ++reg) {
        bus_update_register(machine, reg);
    }
    vic_attach(vic, machine->cpu.state.clock, &machine->vic_memory, picture);
    banks_refresh(machine);
    bus_update(machine);
}

void machine_set_controls(struct machine *machine, const struct controls *controls)
{
    struct controls *const held = &machine->state.controls;
    const bool may_be_pen = held->joysticks[0] != controls->joysticks[0];
    *held = *controls;
    if (may_be_pen && !machine->mimics_vice) {
        bus_update_light_pen(machine);
        bus_update(machine);
    }
}

void machine_delay(struct machine *machine, uint32_t cycles)
{
    struct cpu_state *const cpu = &machine->cpu.state;
    for (const uint64_t end = cpu->clock + cycles; cpu->clock < end; bus_update(machine)) {
        const uint64_t event = clock_min(end, machine->state.next_event);
        const uint64_t next = event > cpu->clock ? event : cpu->clock + 1;
        vic_stolen(&machine->state.vic, cpu->clock, next);
        cpu->clock = next;
    }
}

void machine_press_restore(struct machine *machine)
{
    struct cpu_state *const cpu = &machine->cpu.state;
    if (machine->state.nmi_at == CLOCK_NEVER && !cpu->nmi.is_raised) {
        cpu->nmi = (struct cpu_line){true, cpu->clock};
    }
}

void machine_observe(struct machine *machine, struct observer *observer)
{
    struct observer **link = &machine->observers;
    machine_stop_observing(machine, observer);
    while (*link != NULL) {
        link = &(*link)->next;
    }
    observer->next = NULL;
    *link = observer;
}

void machine_stop_observing(struct machine *machine, const struct observer *observer)
{
    for (struct observer **link = &machine->observers; *link != NULL; link = &(*link)->next) {
        if (*link == observer) {
            *link = observer->next;
            return;
        }
    }
}

static void copy_state(struct machine_state *to, const struct machine_state *from)
{
    memcpy(to, from, offsetof(struct machine_state, drive) + drive_size_in_use(&from->drive));
}

void machine_save(const struct machine *machine, struct machine_saved *saved)
{
    saved->cpu = machine->cpu.state;
    copy_state(&saved->machine, &machine->state);
}

void machine_restore(struct machine *machine, const struct machine_saved *saved)
{
    struct vic *const vic = &machine->state.vic;
    struct picture *const picture = vic->picture;
    cpu_restore(&machine->cpu, &saved->cpu);
    copy_state(&machine->state, &saved->machine);
    vic->memory = vic->memory != NULL ? &machine->vic_memory : NULL;
    vic->picture = NULL;
    if (vic->memory != NULL) {
        banks_refresh(machine);
    }
    if (picture != NULL) {
        machine_show(machine, picture);
    }
}

void machine_poke(struct machine *machine, uint16_t address, const void *bytes, size_t size)
{
    if (machine->state.vic.memory != NULL) {
        vic_run(&machine->state.vic, machine->cpu.state.clock);
    }
    for (size_t at = 0; at < size; ++at) {
        if ((uint16_t)(address + at) > PORT_LINES) {
            banks_write_ram(machine, (uint16_t)(address + at), ((const uint8_t *)bytes)[at]);
        }
    }
}

static inline void tell_of_pause(const struct machine *machine)
{
    if (machine->has_pause_observer) {
        TELL_OBSERVERS(machine, pause, machine)
    }
}

/* Returns whether the machine has served a call of the KERNAL's, or failed to. */
static bool serve_rom(struct machine *machine)
{
    const uint16_t pc = machine->cpu.state.pc;
    if (banks_view(&machine->state.banks, pc) != VIEW_ROM) {
        return false;
    }
    if (pc >= KERNAL_CALLS && machine_serves_drive(machine) && kernal_serve(machine)) {
        machine->stable_until = 0;
        return true;
    }
    if (machine->roms == NULL) {
        machine_fail(machine, FAULT_UNKNOWN_CALL, pc);
    }
    return machine->roms == NULL;
}

/* Returns whether the instruction is to be run. */
static bool announce_step(struct machine *machine)
{
    const uint16_t pc = machine->cpu.state.pc;
    tell_of_pause(machine);
    if (machine->cpu.state.guards[pc] & GUARD_BUS_READ && serve_rom(machine)) {
        return false;
    }
    if (machine->has_instruction_observer) {
        TELL_OBSERVERS(machine, instruction, machine)
    }
    return true;
}

/* There a CIA restarts the delay a cycle before it asserts IRQ. */
static bool old_vice_sees_it(struct machine *machine)
{
    struct cia *const cia = &machine->state.cias[0];
    cia_run(cia, machine->cpu.state.clock);
    if (cia->irq_due != CLOCK_NEVER) {
        machine->cpu.state.irq.since = cia->irq_due;
    }
    return cpu_sees_interrupt(&machine->cpu);
}

/* After an instruction. Returns whether there was one. */
static inline bool take_any_interrupt(struct machine *machine)
{
    bus_update_if_due(machine);
    if (!cpu_sees_interrupt(&machine->cpu) ||
        (machine->mimics_old_vice && !old_vice_sees_it(machine))) {
        return false;
    }
    TELL_OBSERVERS(machine, interrupt, machine)
    cpu_interrupt(&machine->cpu);
    return true;
}

static inline bool step(struct machine *machine)
{
    struct cpu *const cpu = &machine->cpu;
    const uint16_t pc = cpu->state.pc;
    if ((machine->has_step_observer || cpu->state.guards[pc] & GUARD_BUS_READ) &&
        !announce_step(machine)) {
        return false;
    }
    if (!cpu_step(cpu)) {
        machine_fail(machine, FAULT_JAM, pc);
        return false;
    }
    if (machine->state.is_followed || cpu->state.has_wrapped_stack) {
        TELL_OBSERVERS(machine, executed, machine, pc)
        cpu->state.has_wrapped_stack = false;
    }
    tell_of_pause(machine);
    return !take_any_interrupt(machine);
}

bool machine_step(struct machine *machine)
{
    return step(machine);
}

/* Returns whether machine_run is to stop before this instruction. */
static bool arrive(struct machine *machine)
{
    bool stops = machine->cpu.state.guards[machine->cpu.state.pc] & GUARD_STOP;
    for (struct observer *each = machine->observers; each != NULL; each = each->next) {
        stops &= each->arrive == NULL || !each->arrive(each, machine);
    }
    return stops || machine->state.is_halted;
}

/* As far as no single step is needed. */
static inline enum cpu_pause run_fast(struct machine *machine, uint64_t until)
{
    struct cpu *const cpu = &machine->cpu;
    const struct machine_state *const state = &machine->state;
    if (cpu_has_interrupt(&cpu->state)) {
        return CPU_NEEDS_STEP;
    }
    /* The fast path's pushes pass the guards, which matters if the stack is shown as graphics. */
    struct observer *const follower = state->is_followed ? machine->follower : NULL;
    if ((follower == NULL && (machine->has_instruction_observer || state->is_followed)) ||
        state->banks.video_bytes[CPU_STACK_PAGE / 256] != 0) {
        wait_skip_poll(machine, until);
        return CPU_NEEDS_STEP;
    }
    for (;;) {
        const uint64_t horizon = clock_min(until, state->next_event);
        const uint64_t deadline = clock_min(horizon, cpu->state.stall_at);
        cpu->polls_before = horizon - clock_min(horizon, 2 * (uint64_t)POLL_MAX_CYCLES);
        const enum cpu_pause pause = follower != NULL
                                         ? follower->follow(follower, machine, deadline)
                                         : cpu_run(cpu, deadline);
        if (pause != CPU_WAITS || !wait_skip_poll(machine, until)) {
            return pause;
        }
    }
}

static enum machine_stop run(struct machine *machine, uint64_t until)
{
    const struct cpu_state *const cpu = &machine->cpu.state;
    struct machine_state *const state = &machine->state;
    if (state->is_at_stop && !state->is_halted) {
        state->is_at_stop = false;
        step(machine);
    }
    while (!state->is_halted) {
        if (run_fast(machine, until) == CPU_HAS_STEPPED) {
            take_any_interrupt(machine);
            continue;
        }
        if (cpu->clock >= until || state->is_halted) {
            return state->is_halted ? MACHINE_HALTED : MACHINE_AT_TIME;
        }
        const uint8_t guards = cpu->guards[cpu->pc];
        if ((guards & (GUARD_STOP | GUARD_UNWRITTEN) || cpu->memory[cpu->pc] == OP_brk_IMM) &&
            arrive(machine)) {
            state->is_at_stop = true;
            return state->is_halted ? MACHINE_HALTED : MACHINE_AT_STOP;
        }
        if (machine->has_stop_observer && machine_is_asked_to_stop(machine)) {
            state->is_at_stop = true;
            return MACHINE_AT_STOP;
        }
        if ((guards & GUARD_PAUSE || cpu->clock >= state->wait_loops.next_search) &&
            wait_try_loop(machine, until)) {
            continue;
        }
        step(machine);
    }
    return MACHINE_HALTED;
}

enum machine_stop machine_run(struct machine *machine, uint64_t until)
{
    machine->has_pause_observer = machine->has_instruction_observer = false;
    machine->has_stop_observer = false;
    machine->follower = NULL;
    for (struct observer *each = machine->observers; each != NULL; each = each->next) {
        machine->follower = each->follow != NULL ? each : machine->follower;
        machine->has_pause_observer |= each->pause != NULL;
        machine->has_instruction_observer |= each->instruction != NULL;
        machine->has_stop_observer |= each->stops != NULL;
    }
    machine->has_step_observer = machine->has_pause_observer || machine->has_instruction_observer;
    machine->cpu.runs_on_bus = !machine->has_pause_observer;
    machine->state.cias[0].mimics_vice = machine->state.cias[1].mimics_vice = machine->mimics_vice;
    const enum machine_stop stop = run(machine, until);
    if (machine->state.vic.picture != NULL) {
        vic_run(&machine->state.vic, machine->cpu.state.clock);
    }
    return stop;
}
