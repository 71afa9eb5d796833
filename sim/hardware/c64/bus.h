/* The way from the processor to each chip, and from the chips' interrupts back. */
#ifndef SIM_HARDWARE_C64_BUS_H
#define SIM_HARDWARE_C64_BUS_H

#include "hardware/c64/machine.h"

extern const struct cpu_bus c64_bus;

/* Runs the chips whose event has come, and passes on their interrupts and the next stall. */
void bus_update(struct machine *machine);

static inline void bus_update_if_due(struct machine *machine)
{
    if (machine->cpu.state.clock >= machine->state.next_event) {
        bus_update(machine);
    }
}

/* Until when reads of an address give what one now would and change nothing, with no interrupt. */
uint64_t bus_stable_until(struct machine *machine, uint16_t address);

/* The levels outside a CIA, if the address is one of its ports. */
uint8_t bus_port_pins(const struct machine *machine, uint16_t address);

/* A VIC-II with no memory does not hear of most writes. This tells it of the last. */
void bus_update_register(struct machine *machine, uint8_t reg);

/* Tells the VIC-II if its light pen's line, which a key or joystick 1 can pull low, has changed. */
void bus_update_light_pen(struct machine *machine);

/* With no drive on it, a ROM can be left to find the serial bus empty. */
static inline bool machine_serves_drive(const struct machine *machine)
{
    return machine->roms == NULL || machine->disk->condition != DISK_NO_DRIVE;
}

/* machine.c's: one instruction, and any interrupt after it. False if it did anything else. */
bool machine_step(struct machine *machine);

/* NOLINTBEGIN(bugprone-macro-parentheses): `call` is a member */
#define TELL_OBSERVERS(machine, call, ...)                                                \
    for (struct observer *each = (machine)->observers; each != NULL; each = each->next) { \
        if (each->call != NULL) {                                                         \
            each->call(each, __VA_ARGS__);                                                \
        }                                                                                 \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
