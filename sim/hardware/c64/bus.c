#include "hardware/c64/bus.h"

#include "hardware/cpu/instruction.h"

enum {
    LIGHT_PEN_LINE = 0x10,   /* of CIA 1's port B */
    SERIAL_ATTENTION = 0x08, /* these three of CIA 2's port A */
    SERIAL_OUTPUTS = 0x30,
    SERIAL_INPUTS = 0xC0,
    SERIAL_POLL_LIMIT = 200,
    CARTRIDGE_BANK = 0xDE00,
    REU_COMMAND = 0xDF01,
    REU_EXECUTE = 0x80
};

static void change_lines(struct machine *machine)
{
    struct cpu_state *const cpu = &machine->cpu.state;
    struct machine_state *const state = &machine->state;
    const uint64_t irq_at = clock_min(state->vic.irq_at, state->cias[0].irq_at);
    const uint64_t later = state->vic.irq_at + state->cias[0].irq_at - irq_at;
    if (cpu->irq.is_raised != (irq_at != CLOCK_NEVER)) {
        cpu->irq.is_raised = !cpu->irq.is_raised;
        if (cpu->irq.is_raised) {
            cpu->irq.since = irq_at;
        } else {
            cpu->irq_released_at = cpu->clock + 1;
        }
    }
    if (machine->mimics_old_vice && later != CLOCK_NEVER && later != state->second_irq_at) {
        cpu->irq.since = later;
    }
    if (state->nmi_at == CLOCK_NEVER && state->cias[1].irq_at != CLOCK_NEVER &&
        !cpu->nmi.is_raised) {
        cpu->nmi = (struct cpu_line){true, state->cias[1].irq_at};
    }
    state->irq_at = irq_at;
    state->second_irq_at = later;
    state->nmi_at = state->cias[1].irq_at;
    if (cpu_has_interrupt(cpu)) {
        cpu_shorten_run(&machine->cpu, 0);
    }
}

static inline void drive_lines(struct machine *machine)
{
    struct cpu_state *const cpu = &machine->cpu.state;
    struct machine_state *const state = &machine->state;
    if (state->vic.irq_at + state->cias[0].irq_at != state->irq_at + state->second_irq_at ||
        state->cias[1].irq_at != state->nmi_at) {
        change_lines(machine);
    }
    cpu->stall_at = state->vic.next_stall;
    state->next_event =
        clock_min(clock_min(state->vic.next_event,
                            clock_min(state->banks.fades_at[0], state->banks.fades_at[1])),
                  clock_min(state->cias[0].next_event, state->cias[1].next_event));
    cpu_shorten_run(&machine->cpu, clock_min(state->next_event, cpu->stall_at));
}

void bus_update(struct machine *machine)
{
    struct machine_state *const state = &machine->state;
    const uint64_t clock = machine->cpu.state.clock;
    if (clock >= state->vic.next_event) {
        vic_run(&state->vic, clock);
    }
    for (size_t which = 0; which < COUNT_OF(state->cias); ++which) {
        if (clock >= state->cias[which].next_event) {
            cia_run(&state->cias[which], clock);
        }
    }
    if (clock >= clock_min(state->banks.fades_at[0], state->banks.fades_at[1])) {
        banks_fade_port(machine);
    }
    drive_lines(machine);
}

/* Nothing else is on the serial bus, so its two inputs follow the outputs, through inverters. */
static uint8_t port_pins(const struct machine *machine, uint16_t address)
{
    const uint8_t port = address % CIA_REGISTER_COUNT;
    if (port > CIA_PORT_B) {
        return 0;
    }
    if (address < CIA_2) {
        return controls_pins(&machine->state.controls, &machine->state.cias[0], port);
    }
    const uint8_t output = cia_output(&machine->state.cias[1], port);
    return port == CIA_PORT_B
               ? output
               : (uint8_t)((output & ~SERIAL_INPUTS) | (~output & SERIAL_OUTPUTS) << 2);
}

/* What the VIC-II left on the bus. */
static uint8_t open_bus(struct machine *machine)
{
    struct vic *const vic = &machine->state.vic;
    return vic->memory != NULL ? vic_bus_value(vic, machine->cpu.state.clock) : UINT8_MAX;
}

void bus_update_register(struct machine *machine, uint8_t reg)
{
    struct vic *const vic = &machine->state.vic;
    if (vic->memory == NULL && !vic_times_by(reg)) {
        vic_store(vic, machine->cpu.state.clock, reg, *machine_io(machine, IO_AREA + reg));
    }
}

uint8_t machine_peek(struct machine *machine, uint16_t address)
{
    const enum view view = banks_view(&machine->state.banks, address);
    return view == VIEW_RAM        ? machine->cpu.state.memory[address]
           : view == VIEW_IO       ? machine_peek_io(machine, address)
           : machine->roms != NULL ? *machine_rom(machine, address)
                                   : 0;
}

uint8_t machine_peek_io(struct machine *machine, uint16_t address)
{
    const uint64_t clock = machine->cpu.state.clock;
    if (address < SID_AREA) {
        const uint8_t reg = address % VIC_ADDRESS_COUNT;
        bus_update_register(machine, reg);
        return vic_peek(&machine->state.vic, clock, reg);
    }
    if (address < COLOUR_RAM) {
        return machine->state.sid.registers[address % SID_ADDRESS_COUNT];
    }
    if (address < CIA_1) {
        return (uint8_t)((open_bus(machine) & 0xF0) | *machine_io(machine, address) % 16);
    }
    return address < EXPANSION_AREA
               ? cia_peek(&machine->state.cias[address >= CIA_2], clock,
                          address % CIA_REGISTER_COUNT, port_pins(machine, address))
               : open_bus(machine);
}

uint64_t bus_stable_until(struct machine *machine, uint16_t address)
{
    const uint64_t clock = machine->cpu.state.clock;
    if (banks_view(&machine->state.banks, address) != VIEW_IO) {
        return CLOCK_NEVER;
    }
    if (address < SID_AREA) {
        vic_peek(&machine->state.vic, clock, (uint8_t)address);
        return vic_stable_until(&machine->state.vic, clock, (uint8_t)address);
    }
    const bool is_serial_bus = address >= CIA_2 && address % CIA_REGISTER_COUNT == CIA_PORT_A;
    return address >= CIA_1 && address < EXPANSION_AREA && !is_serial_bus
               ? cia_stable_until(&machine->state.cias[address >= CIA_2], clock,
                                  address % CIA_REGISTER_COUNT)
               : clock;
}

static uint8_t read_cia(struct machine *machine, uint16_t address)
{
    struct machine_state *const state = &machine->state;
    const uint8_t reg = address % CIA_REGISTER_COUNT;
    if (reg >= CIA_TIME_OF_DAY && reg < CIA_SERIAL &&
        state->cias[address >= CIA_2].time.next_pulse != CLOCK_NEVER) {
        state->unsettled_reads |= READ_TIME_OF_DAY;
    }
    /* A program that calls a drive to attention, and waits for it, is speaking the bus itself. */
    if (address >= CIA_2 && reg == CIA_PORT_A && state->kernal.has_serial_attention &&
        ++state->kernal.serial_polls == SERIAL_POLL_LIMIT && machine_serves_drive(machine)) {
        machine_fail(machine, FAULT_NEEDS_TRUE_DRIVE, address);
    }
    return cia_read(&state->cias[address >= CIA_2], machine->cpu.state.clock, reg,
                    port_pins(machine, address));
}

static uint8_t read_io(struct machine *machine, uint16_t address)
{
    struct machine_state *const state = &machine->state;
    const uint64_t clock = machine->cpu.state.clock;
    if (address >= CIA_1 && address < EXPANSION_AREA) {
        return read_cia(machine, address);
    }
    if (address < SID_AREA) {
        const uint8_t reg = address % VIC_ADDRESS_COUNT;
        if (state->vic.memory == NULL && machine->cpu.last.opcode / 32 != 4 &&
            (reg == VIC_SPRITE_HIT_SPRITE || reg == VIC_SPRITE_HIT_BACKGROUND)) {
            machine_fail(machine, FAULT_UNKNOWN_READ, address); /* but for a store's dummy read */
        }
        bus_update_register(machine, reg);
        return vic_load(&state->vic, clock, reg);
    }
    if (address < COLOUR_RAM) {
        const uint8_t reg = address % SID_ADDRESS_COUNT;
        if (machine->cpu.last.opcode / 32 != 4 && reg != SID_PADDLE_X && reg != SID_PADDLE_Y) {
            state->unsettled_reads |= READ_SID_VOICE;
        }
        if (machine->mimics_vice && reg != SID_PADDLE_X && reg != SID_PADDLE_Y) {
            return reg == SID_OSCILLATOR_3 || reg == SID_ENVELOPE_3 ? (uint8_t)clock : 0;
        }
        return sid_bus_read(&state->sid, clock, reg);
    }
    return machine_peek_io(machine, address);
}

static uint8_t read_bus(struct cpu *cpu, uint16_t address)
{
    struct machine *const machine = (struct machine *)cpu;
    const enum view view = banks_view(&machine->state.banks, address);
    if (view != VIEW_IO) {
        if (view == VIEW_ROM && machine->roms == NULL && cpu->last.opcode / 32 != 4) {
            machine_fail(machine, FAULT_UNKNOWN_READ, address); /* but for a store's dummy read */
        }
        banks_use(machine, address);
        return machine_peek(machine, address);
    }
    bus_update_if_due(machine);
    if (machine->wants_stability) {
        machine->stable_until =
            clock_min(machine->stable_until, bus_stable_until(machine, address));
    }
    const uint8_t value = read_io(machine, address);
    if (address % CIA_REGISTER_COUNT >= CIA_INTERRUPT) {
        drive_lines(machine); /* only a CIA's flags and the collisions are cleared by a read */
    }
    return value;
}

void bus_update_light_pen(struct machine *machine)
{
    struct machine_state *const state = &machine->state;
    const bool is_low = !(port_pins(machine, CIA_1 + CIA_PORT_B) & LIGHT_PEN_LINE);
    if (is_low != (state->vic.next_light_pen != CLOCK_NEVER)) {
        vic_set_light_pen(&state->vic, machine->cpu.state.clock, is_low);
    }
}

static void write_cia(struct machine *machine, uint16_t address, uint8_t value)
{
    struct machine_state *const state = &machine->state;
    const uint8_t reg = address % CIA_REGISTER_COUNT;
    cia_write(&state->cias[address >= CIA_2], machine->cpu.state.clock, reg, value);
    if (reg < CIA_TIMER_A && address < CIA_2) {
        bus_update_light_pen(machine);
    } else if (reg == CIA_PORT_A || reg == CIA_DIRECTION_A) {
        const struct cia *const cia = &state->cias[1];
        state->kernal.has_serial_attention =
            cia->registers[CIA_PORT_A] & cia->registers[CIA_DIRECTION_A] & SERIAL_ATTENTION;
        state->kernal.serial_polls = 0;
        state->unsettled_reads |= state->kernal.has_serial_attention ? READ_DRIVE : 0;
        banks_update_video(machine);
    }
}

static void write_vic(struct machine *machine, uint8_t reg, uint8_t value)
{
    struct vic *const vic = &machine->state.vic;
    if (machine->cpu.state.guards[IO_AREA + reg] & GUARD_DECODED) {
        cpu_forget(&machine->cpu, IO_AREA + reg); /* code can run in the registers */
    }
    *machine_io(machine, IO_AREA + reg) = value;
    if (reg == VIC_CONTROL_Y) {
        const uint8_t size = mode_size(instruction_of(machine->cpu.last.opcode)->mode);
        vic->stray_colour = *machine_ram(machine, (uint16_t)(machine->cpu.state.pc + size));
    }
    vic_store(vic, machine->cpu.state.clock, reg, value);
    if (vic->memory != NULL &&
        (reg == VIC_CONTROL_Y || reg == VIC_MEMORY || reg == VIC_SPRITE_ENABLE)) {
        banks_update_video(machine);
    }
}

static void write_sid(struct machine *machine, uint16_t address, uint8_t value)
{
    struct machine_state *const state = &machine->state;
    const uint8_t reg = address % SID_ADDRESS_COUNT;
    *machine_io(machine, SID_AREA + reg) = value;
    sid_bus_write(&state->sid, machine->cpu.state.clock, reg, value);
    if (reg < SID_REGISTER_COUNT && state->sid_log.count < SID_LOG_SIZE) {
        state->sid_log.writes[state->sid_log.count++] = (struct sid_event){reg, value};
    }
    if (address == VERDICT_PORT && !state->has_verdict) {
        state->has_verdict = true;
        state->verdict = value;
    }
}

/* A loop that clears or probes memory also writes here, but not by an absolute store. */
static void write_expansion(struct machine *machine, uint16_t address, uint8_t value)
{
    const uint8_t opcode = machine->cpu.last.opcode;
    if (opcode != OP_sta_ABS && opcode != OP_stx_ABS && opcode != OP_sty_ABS) {
        return;
    }
    if (address == REU_COMMAND && value & REU_EXECUTE) {
        machine_fail(machine, FAULT_NEEDS_REU, address);
    } else if (address == CARTRIDGE_BANK) {
        machine_fail(machine, FAULT_NEEDS_CARTRIDGE, address);
    }
}

static void write_bus(struct cpu *cpu, uint16_t address, uint8_t value)
{
    struct machine *const machine = (struct machine *)cpu;
    machine->stable_until = 0;
    if (address > PORT_LINES && banks_view(&machine->state.banks, address) != VIEW_IO) {
        banks_write_ram(machine, address, value);
        banks_use(machine, address);
        return;
    }
    bus_update_if_due(machine);
    if (address >= CIA_1) {
        (address < EXPANSION_AREA ? write_cia : write_expansion)(machine, address, value);
    } else if (address <= PORT_LINES) {
        banks_write_port(machine, address, value);
    } else {
        if (address < SID_AREA) {
            write_vic(machine, address % VIC_ADDRESS_COUNT, value);
        } else if (address < COLOUR_RAM) {
            write_sid(machine, address, value);
        } else {
            *machine_io(machine, address) = value;
        }
        if (!banks_is_open(&machine->state.banks, address)) {
            banks_use(machine, address);
        }
    }
    drive_lines(machine);
}

static void report(struct cpu *cpu, uint16_t address, bool is_write)
{
    const struct machine *const machine = (struct machine *)cpu;
    if (is_write) {
        TELL_OBSERVERS(machine, write, machine, address)
    } else {
        TELL_OBSERVERS(machine, read, machine, address)
    }
}

static void stall(struct cpu *cpu)
{
    struct vic *const vic = &((struct machine *)cpu)->state.vic;
    cpu->state.clock = vic_stall(vic, cpu->state.clock);
    cpu->state.stall_at = vic->next_stall;
}

static void update_interrupts(struct cpu *cpu)
{
    bus_update_if_due((struct machine *)cpu);
}

const struct cpu_bus c64_bus = {read_bus, write_bus, report, stall, update_interrupts};
