#include "hardware/c64/bus.h"

#include "hardware/cpu/instruction.h"

/* The dispatch among the chips is then a few jumps, which save no registers. */
#define OUT_OF_LINE static __attribute__((noinline))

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

OUT_OF_LINE void change_lines(struct machine *machine)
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
uint8_t bus_port_pins(const struct machine *machine, uint16_t address)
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

void bus_update_register(struct machine *machine, uint8_t reg)
{
    struct vic *const vic = &machine->state.vic;
    if (vic->memory == NULL && !vic_times_by(reg)) {
        vic_store(vic, machine->cpu.state.clock, reg, *machine_io(machine, IO_AREA + reg));
    }
}

OUT_OF_LINE uint8_t read_cia(struct machine *machine, uint16_t address)
{
    struct machine_state *const state = &machine->state;
    struct cia *const cia = &state->cias[address >= CIA_2];
    const uint8_t reg = address % CIA_REGISTER_COUNT;
    if (reg >= CIA_TIME_OF_DAY && reg < CIA_SERIAL && cia->time.next_pulse != CLOCK_NEVER) {
        state->unsettled_reads |= READ_TIME_OF_DAY;
    }
    /* A program that calls a drive to attention, and waits for it, is speaking the bus itself. */
    if (address >= CIA_2 && reg == CIA_PORT_A && state->kernal.has_serial_attention &&
        ++state->kernal.serial_polls == SERIAL_POLL_LIMIT && machine_serves_drive(machine)) {
        machine_fail(machine, FAULT_NEEDS_TRUE_DRIVE, address);
    }
    const uint8_t value =
        cia_read(cia, machine->cpu.state.clock, reg, bus_port_pins(machine, address));
    if (reg == CIA_INTERRUPT) {
        drive_lines(machine);
    }
    return value;
}

/* The opcodes $80 to $9F are the stores. */
static bool is_dummy_read(const struct machine *machine)
{
    return machine->cpu.last.opcode / 32 == 4;
}

OUT_OF_LINE uint8_t read_vic(struct machine *machine, uint16_t address)
{
    struct vic *const vic = &machine->state.vic;
    const uint8_t reg = address % VIC_ADDRESS_COUNT;
    const bool is_hit = reg == VIC_SPRITE_HIT_SPRITE || reg == VIC_SPRITE_HIT_BACKGROUND;
    if (is_hit && vic->memory == NULL && !is_dummy_read(machine)) {
        machine_fail(machine, FAULT_UNKNOWN_READ, address);
    }
    bus_update_register(machine, reg);
    const uint8_t value = vic_load(vic, machine->cpu.state.clock, reg);
    if (is_hit) {
        drive_lines(machine);
    }
    return value;
}

OUT_OF_LINE uint8_t read_sid(struct machine *machine, uint16_t address)
{
    const uint64_t clock = machine->cpu.state.clock;
    const uint8_t reg = address % SID_ADDRESS_COUNT;
    if (reg != SID_PADDLE_X && reg != SID_PADDLE_Y) {
        if (!is_dummy_read(machine)) {
            machine->state.unsettled_reads |= READ_SID_VOICE;
        }
        if (machine->mimics_vice) {
            return reg == SID_OSCILLATOR_3 || reg == SID_ENVELOPE_3 ? (uint8_t)clock : 0;
        }
    }
    return sid_bus_read(&machine->state.sid, clock, reg);
}

static inline uint8_t read_io(struct machine *machine, uint16_t address)
{
    if (address < COLOUR_RAM) {
        return address < SID_AREA ? read_vic(machine, address) : read_sid(machine, address);
    }
    if (address < CIA_1 || address >= EXPANSION_AREA) {
        return machine_peek_io(machine, address);
    }
    const uint8_t reg = address % CIA_REGISTER_COUNT;
    return reg >= CIA_TIMER_A && reg < CIA_TIME_OF_DAY
               ? cia_read_timer(&machine->state.cias[address >= CIA_2], machine->cpu.state.clock,
                                reg)
               : read_cia(machine, address);
}

OUT_OF_LINE uint8_t update_and_read_io(struct machine *machine, uint16_t address)
{
    bus_update_if_due(machine);
    if (machine->wants_stability) {
        machine->stable_until =
            clock_min(machine->stable_until, bus_stable_until(machine, address));
    }
    return read_io(machine, address);
}

OUT_OF_LINE uint8_t read_memory(struct machine *machine, uint16_t address)
{
    if (banks_view(&machine->state.banks, address) == VIEW_ROM && machine->roms == NULL &&
        !is_dummy_read(machine)) {
        machine_fail(machine, FAULT_UNKNOWN_READ, address);
    }
    banks_use(machine, address);
    return machine_peek(machine, address);
}

static uint8_t read_bus(struct cpu *cpu, uint16_t address)
{
    struct machine *const machine = (struct machine *)cpu;
    if (banks_view(&machine->state.banks, address) != VIEW_IO) {
        return read_memory(machine, address);
    }
    return cpu->state.clock >= machine->state.next_event || machine->wants_stability
               ? update_and_read_io(machine, address)
               : read_io(machine, address);
}

void bus_update_light_pen(struct machine *machine)
{
    struct machine_state *const state = &machine->state;
    const bool is_low = !(bus_port_pins(machine, CIA_1 + CIA_PORT_B) & LIGHT_PEN_LINE);
    if (is_low != (state->vic.next_light_pen != CLOCK_NEVER)) {
        vic_set_light_pen(&state->vic, machine->cpu.state.clock, is_low);
    }
}

OUT_OF_LINE void write_cia_port(struct machine *machine, uint16_t address, uint8_t value)
{
    struct machine_state *const state = &machine->state;
    struct cia *const cia = &state->cias[address >= CIA_2];
    const uint8_t reg = address % CIA_REGISTER_COUNT;
    cia->registers[reg] = value;
    if (address < CIA_2) {
        bus_update_light_pen(machine);
    } else if (reg == CIA_PORT_A || reg == CIA_DIRECTION_A) {
        state->kernal.has_serial_attention =
            cia->registers[CIA_PORT_A] & cia->registers[CIA_DIRECTION_A] & SERIAL_ATTENTION;
        state->kernal.serial_polls = 0;
        state->unsettled_reads |= state->kernal.has_serial_attention ? READ_DRIVE : 0;
        banks_update_video(machine);
    }
    drive_lines(machine);
}

OUT_OF_LINE void write_cia(struct machine *machine, uint16_t address, uint8_t value)
{
    if (cia_write(&machine->state.cias[address >= CIA_2], machine->cpu.state.clock,
                  address % CIA_REGISTER_COUNT, value)) {
        drive_lines(machine);
    }
}

/* What was last written is kept for machine_io. */
static inline void keep_write(struct machine *machine, uint16_t address, uint16_t place,
                              uint8_t value)
{
    *machine_io(machine, place) = value;
    if (!banks_is_open(&machine->state.banks, address)) {
        banks_use(machine, address);
    }
}

OUT_OF_LINE void write_vic(struct machine *machine, uint16_t address, uint8_t value)
{
    struct vic *const vic = &machine->state.vic;
    const uint8_t reg = address % VIC_ADDRESS_COUNT;
    if (machine->cpu.state.guards[IO_AREA + reg] & GUARD_DECODED) {
        cpu_forget(&machine->cpu, IO_AREA + reg); /* code can run in the registers */
    }
    if (reg == VIC_CONTROL_Y) {
        const uint8_t size = mode_size(instruction_of(machine->cpu.last.opcode)->mode);
        vic->stray_colour = *machine_ram(machine, (uint16_t)(machine->cpu.state.pc + size));
    }
    const bool has_changed = vic_store(vic, machine->cpu.state.clock, reg, value);
    if (vic->memory != NULL &&
        (reg == VIC_CONTROL_Y || reg == VIC_MEMORY || reg == VIC_SPRITE_ENABLE)) {
        banks_update_video(machine);
    }
    keep_write(machine, address, IO_AREA + reg, value);
    if (has_changed || vic->memory != NULL) {
        drive_lines(machine);
    }
}

OUT_OF_LINE void write_sid(struct machine *machine, uint16_t address, uint8_t value)
{
    struct machine_state *const state = &machine->state;
    const uint8_t reg = address % SID_ADDRESS_COUNT;
    if (reg < SID_REGISTER_COUNT && state->sid_log.count < SID_LOG_SIZE) {
        state->sid_log.writes[state->sid_log.count++] = (struct sid_event){reg, value};
    }
    if (address == VERDICT_PORT && !state->has_verdict) {
        state->has_verdict = true;
        state->verdict = value;
    }
    keep_write(machine, address, SID_AREA + reg, value);
    sid_bus_write(&state->sid, machine->cpu.state.clock, reg, value);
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

OUT_OF_LINE void write_port(struct machine *machine, uint16_t address, uint8_t value)
{
    banks_write_port(machine, address, value);
    drive_lines(machine);
}

static inline void write_chip(struct machine *machine, uint16_t address, uint8_t value)
{
    if (address >= EXPANSION_AREA) {
        write_expansion(machine, address, value);
    } else if (address >= CIA_1 && address % CIA_REGISTER_COUNT >= CIA_TIMER_A) {
        write_cia(machine, address, value);
    } else if (address >= CIA_1) {
        write_cia_port(machine, address, value);
    } else if (address >= COLOUR_RAM) {
        keep_write(machine, address, address, value);
    } else if (address >= SID_AREA) {
        write_sid(machine, address, value);
    } else if (address >= IO_AREA) {
        write_vic(machine, address, value);
    } else {
        write_port(machine, address, value);
    }
}

OUT_OF_LINE void update_and_write_chip(struct machine *machine, uint16_t address, uint8_t value)
{
    bus_update(machine);
    write_chip(machine, address, value);
}

OUT_OF_LINE void write_ram(struct machine *machine, uint16_t address, uint8_t value)
{
    banks_write_ram(machine, address, value);
    banks_use(machine, address);
}

static void write_bus(struct cpu *cpu, uint16_t address, uint8_t value)
{
    struct machine *const machine = (struct machine *)cpu;
    machine->stable_until = 0;
    if (banks_view(&machine->state.banks, address) != VIEW_IO && address > PORT_LINES) {
        write_ram(machine, address, value);
    } else if (cpu->state.clock >= machine->state.next_event) {
        update_and_write_chip(machine, address, value);
    } else {
        write_chip(machine, address, value);
    }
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
