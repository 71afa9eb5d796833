/* What a read would give, and for how long, without disturbing any chip. */
#include "hardware/c64/bus.h"

/* What the VIC-II left on the bus. */
static uint8_t open_bus(struct machine *machine)
{
    struct vic *const vic = &machine->state.vic;
    return vic->memory != NULL ? vic_bus_value(vic, machine->cpu.state.clock) : UINT8_MAX;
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
                          address % CIA_REGISTER_COUNT, bus_port_pins(machine, address))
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
