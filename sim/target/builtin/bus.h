/* What lies at each address of the machine: the banks, and the way to each chip. */
#ifndef SIM_TARGET_BUILTIN_BUS_H
#define SIM_TARGET_BUILTIN_BUS_H

#include "target/builtin/machine.h"

/* Puts the chips and the ROMs over RAM whose guards are already set. */
void bus_power_on(struct machine *machine);

bool bus_is_rom(const struct machine *machine, uint16_t address);

/* Lets the VIC-II have its cycles up to now. */
static inline void bus_catch_up(struct machine *machine)
{
    uint64_t *const clock = &machine->cpu.state.clock;
    if (*clock >= machine->state.vic.next_event) {
        *clock = vic_catch_up(&machine->state.vic, *clock);
    }
}

#endif
