#include "target/builtin/bus.h"

#include <string.h>

#include "hardware/cpu/instruction.h"
#include "subject/program.h"
#include "target/builtin/unset.h"

enum {
    PORT_LINES = 0x0001,
    BASIC_ROM = 0xA000,
    CIA_1 = 0xDC00,
    CIA_2 = 0xDD00,
    KERNAL_ROM = 0xE000,
    ROM_SIZE = 0x2000
};

enum banks {
    BANKS_BASIC = 0x03, /* both lines */
    BANKS_KERNAL = 0x02,
    BANKS_IO = 0x04, /* or else the character ROM; either only with one of the lines above */
    BANKS_ALL = 0x07
};

static bool shows_io(uint8_t banks)
{
    return banks & BANKS_BASIC && banks & BANKS_IO;
}

static void swap(uint8_t *one, uint8_t *other)
{
    uint8_t spare[MACHINE_IO_SIZE];
    memcpy(spare, one, sizeof spare);
    memcpy(one, other, sizeof spare);
    memcpy(other, spare, sizeof spare);
}

static void switch_banks(struct machine *machine, uint8_t banks)
{
    struct cpu *const cpu = &machine->cpu;
    if (shows_io(machine->state.banks) != shows_io(banks)) {
        cpu_forget_range(cpu, C64_VIC, MACHINE_IO_SIZE);
        swap(cpu->state.memory + C64_VIC, machine->state.hidden_memory);
        swap(cpu->state.guards + C64_VIC, machine->state.hidden_guards);
    }
    machine->state.banks = banks;
    machine->state.shows_rom = bus_is_rom(machine, KERNAL_ROM) || bus_is_rom(machine, C64_VIC);
}

static bool is_within(uint16_t address, uint16_t first, uint16_t count)
{
    return (uint16_t)(address - first) < count;
}

bool bus_is_rom(const struct machine *machine, uint16_t address)
{
    const uint8_t banks = machine->state.banks;
    if (address >= KERNAL_ROM) {
        return banks & BANKS_KERNAL;
    }
    if (address >= C64_VIC) {
        return banks & BANKS_BASIC && !shows_io(banks);
    }
    return is_within(address, BASIC_ROM, ROM_SIZE) && (banks & BANKS_BASIC) == BANKS_BASIC;
}

static struct cia *cia_at(struct machine *machine, uint16_t address)
{
    return is_within(address, CIA_1, CIA_REGISTER_COUNT) ||
                   is_within(address, CIA_2, CIA_REGISTER_COUNT)
               ? &machine->state.cias[address >= CIA_2]
               : NULL;
}

static bool read_chip(struct machine *machine, uint16_t address, uint8_t *value)
{
    const struct cpu_state *const cpu = &machine->cpu.state;
    struct cia *const cia = cia_at(machine, address);
    bus_catch_up(machine);
    if (cia != NULL) {
        return cia_load(cia, cpu->clock, (uint8_t)address, value);
    }
    if (is_within(address, C64_COLOUR, SCREEN_SIZE)) {
        /* The rest is what the VIC last fetched. Never zero, so that a missing mask shows. */
        *value = cpu->memory[address] | 0xF0;
        return true;
    }
    return is_within(address, C64_VIC, VIC_REGISTER_COUNT) &&
           vic_load(&machine->state.vic, cpu->clock, (uint8_t)address, cpu->memory[address], value);
}

static bool write_chip(struct machine *machine, uint16_t address, uint8_t value)
{
    struct cpu_state *const cpu = &machine->cpu.state;
    struct cia *const cia = cia_at(machine, address);
    struct sid_log *const log = &machine->state.sid_log;
    bus_catch_up(machine);
    cpu->memory[address] = value;
    if (cia != NULL) {
        return cia_store(cia, cpu->clock, (uint8_t)address, value);
    }
    if (address == PORT_LINES) {
        switch_banks(machine, value & BANKS_ALL);
    } else if (address < C64_SID) {
        cpu->clock = vic_store(&machine->state.vic, cpu->clock, (uint8_t)address, value);
        return address != C64_VIC + VIC_INTERRUPT_ENABLE || value % 16 <= 1;
    } else if (log->count < SID_LOG_SIZE) {
        log->writes[log->count++] = (struct sid_event){(uint8_t)address, value};
    }
    return true;
}

static uint8_t read_guarded(struct cpu *cpu, uint16_t address)
{
    struct machine *const machine = (struct machine *)cpu;
    const uint8_t guards = cpu->state.guards[address];
    uint8_t value = cpu->state.memory[address];
    if (guards & GUARD_CHIP_READ) {
        if (!read_chip(machine, address, &value)) {
            machine_fail(machine, FAULT_UNKNOWN_READ, address);
        }
    } else if (!bus_is_rom(machine, address)) {
        unset_read(machine, address);
    }
    return value;
}

/* Nobody switches banks through a pointer on purpose: that is a member of a NULL struct. */
static bool is_null_pointer(const struct cpu_state *cpu, uint16_t address)
{
    return address == PORT_LINES && instruction_of(cpu->memory[cpu->pc])->mode == MODE_INDY;
}

static void write_guarded(struct cpu *cpu, uint16_t address, uint8_t value)
{
    struct machine *const machine = (struct machine *)cpu;
    const uint8_t guards = cpu->state.guards[address];
    if (is_null_pointer(&cpu->state, address)) {
        machine_fail(machine, FAULT_WRITE_OUTSIDE, address);
    } else if (!(guards & GUARD_CHIP_WRITE)) {
        ownership_write(machine, address, value);
    } else if (!write_chip(machine, address, value)) {
        machine_fail(machine, FAULT_UNKNOWN_WRITE, address);
    }
    if (guards & GUARD_WATCHED && machine->observer != NULL && machine->observer->write != NULL) {
        machine->observer->write(machine->observer, machine, address);
    }
}

/* A register that only holds what it is given is plain memory, and costs nothing. */
static void guard_chips(uint8_t guards[MACHINE_IO_SIZE])
{
    const uint8_t both = GUARD_CHIP_READ | GUARD_CHIP_WRITE;
    memset(guards, GUARD_CHIP_READ | GUARD_PROTECTED, MACHINE_IO_SIZE);
    for (uint8_t reg = 0; reg < VIC_REGISTER_COUNT; ++reg) {
        guards[reg] = (uint8_t)((vic_heeds(reg) ? GUARD_CHIP_WRITE : 0) |
                                (vic_reads_as_written(reg) ? 0 : GUARD_CHIP_READ));
    }
    memset(guards + (C64_SID - C64_VIC), both, SID_REGISTER_COUNT);
    memset(guards + (C64_COLOUR - C64_VIC), GUARD_CHIP_READ, SCREEN_SIZE);
    memset(guards + (CIA_1 - C64_VIC), both, CIA_REGISTER_COUNT);
    memset(guards + (CIA_2 - C64_VIC), both, CIA_REGISTER_COUNT);
}

void bus_power_on(struct machine *machine)
{
    struct cpu *const cpu = &machine->cpu;
    cpu->bus = (struct cpu_bus){read_guarded, write_guarded};
    guard_chips(machine->state.hidden_guards);
    switch_banks(machine, BANKS_ALL);
    cpu->state.memory[PORT_LINES] = 0x30 | BANKS_ALL;
    cpu->state.guards[PORT_LINES] = GUARD_CHIP_WRITE;
}
