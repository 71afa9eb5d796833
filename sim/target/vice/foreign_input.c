/* How VICE is stopped where a foreign program asks for input, and answers. */
#include <stdlib.h>

#include "target/builtin/builtin.h"
#include "target/builtin/foreign.h"
#include "target/vice/foreign.h"

/* A loop may pass an instruction that sometimes asks, so that VICE never runs on for long. */
enum {
    STOPS_IN_HANG = 2000
};

enum {
    CIA_2_TENTHS = 0xDD08
};

static struct vice_foreign *owner_of(const struct foreign_run *run)
{
    return (struct vice_foreign *)run->target;
}

/* A monitor that has failed fails again at the next flush whose error is wanted. */
uint8_t vice_peek(struct foreign_run *run, uint16_t address)
{
    struct monitor *const monitor = &owner_of(run)->vice.emulator.monitor;
    struct error later;
    uint8_t value = 0;
    monitor_read(monitor, address, 1, &value);
    monitor_flush(monitor, &later);
    return value;
}

void vice_poke(struct foreign_run *run, uint16_t address, uint8_t value)
{
    monitor_write(&owner_of(run)->vice.emulator.monitor, address, &value, 1);
}

bool vice_open_guide(struct vice_foreign *own, const struct target_options *options,
                     struct error *error)
{
    struct target_options unchecked = *options;
    unchecked.saves = unchecked.true_drive = unchecked.checks_faults = false;
    unchecked.is_against_vice = own->run.foreign->stepping == STEP_BY_SCAN;
    own->guide = target_open(&builtin_target, &unchecked, error);
    if (own->guide == NULL) {
        error_prefix(error,
                     "the built-in machine finds where a program asks for input, and there ");
        return false;
    }
    const struct watch *const watch = builtin_foreign_of(own->guide)->watch;
    own->run.marks = watch != NULL ? watch->run.marks : NULL;
    own->run.notes = watch != NULL ? &watch->run.notes : NULL;
    own->vice.target.asking.known = own->guide->asking.known;
    return true;
}

/* If the program fails there, VICE is left to do so by itself. */
bool vice_step_guide(struct vice_foreign *own, const struct game_input *frame_input,
                     struct error *error)
{
    return own->guide == NULL || target_step(own->guide, frame_input, error) ||
           error->status == STATUS_FAILED;
}

bool vice_run_to_ask(struct foreign_run *run, struct error *error)
{
    struct vice_foreign *const own = owner_of(run);
    const struct builtin_foreign *const guide = builtin_foreign_of(own->guide);
    const enum ending ending = guide->target.asking.ending;
    for (; own->sites_set < guide->ask_sites.size; own->sites_set += sizeof(uint16_t)) {
        uint16_t site = 0;
        memcpy(&site, guide->ask_sites.bytes + own->sites_set, sizeof site);
        emulator_add_stop(&own->vice.emulator, site);
        if (!monitor_flush(&own->vice.emulator.monitor, error)) {
            return false;
        }
    }
    const uint16_t *const registers = own->registers;
    const bool guide_has_failed = guide->started.machine.state.fault.kind != FAULT_NONE;
    if (guide_has_failed) {
        /* A hang is timed by that clock, which this starts. */
        monitor_write_chips(&own->vice.emulator.monitor, CIA_2_TENTHS, &(uint8_t){0}, 1);
    }
    for (uint32_t stops = 0; !guide_has_failed || stops < STOPS_IN_HANG; ++stops) {
        const bool has_moved = own->has_answered;
        own->has_answered = false;
        if ((!has_moved && !emulator_run(&own->vice.emulator, error)) ||
            !vice_read_registers(own, error)) {
            return false;
        }
        run->pc = registers[REGISTER_PC];
        run->asks.next =
            asks_classify(run, &(struct ask_place){run->pc, (uint8_t)registers[REGISTER_X],
                                                   (uint8_t)registers[REGISTER_Y],
                                                   (uint8_t)registers[REGISTER_FLAGS]});
        if (run->asks.next.kind != ASK_NONE) {
            return true;
        }
        if (ending >= ENDING_STOPPED && run->pc == guide->run.pc) {
            own->vice.target.asking.ending = ending;
            return true;
        }
    }
    return FAULT(error, (struct fault){FAULT_HANG, .pc = run->pc},
                 "hangs, with the program counter at $%04X", run->pc);
}

/*
 * The monitor cannot press a key. So for the one instruction, the port drives its own pins to the
 * levels that the controls would give them.
 */
bool vice_answer(struct foreign_run *run, const struct controls *controls, struct error *error)
{
    struct vice_foreign *const own = owner_of(run);
    struct monitor *const monitor = &own->vice.emulator.monitor;
    const uint8_t port = run->asks.next.kind == ASK_PORT_A ? CIA_PORT_A : CIA_PORT_B;
    const uint16_t data = CIA_1 + port;
    const uint16_t direction = data + CIA_DIRECTION_A;
    struct cia cia = {0};
    if (controls->keys == 0 && controls->joysticks[0] == 0 && controls->joysticks[1] == 0) {
        return true;
    }
    monitor_read_chips(monitor, CIA_1, 4, cia.registers);
    monitor_write_chips(monitor, direction, &(uint8_t){UINT8_MAX}, 1);
    monitor_read_chips(monitor, data, 1, &cia.registers[port]);
    struct buffer stop = {0};
    monitor_add_stop(monitor, data, data, ON_LOAD, &stop);
    bool ok = monitor_flush(monitor, error);
    if (ok) {
        monitor_write_chips(monitor, data, &(uint8_t){controls_pins(controls, &cia, port)}, 1);
        ok = emulator_run(&own->vice.emulator, error);
    }
    if (ok) {
        monitor_delete_stop(monitor, &stop);
        monitor_write_chips(monitor, data, &cia.registers[port], 1);
        monitor_write_chips(monitor, direction, &cia.registers[CIA_DIRECTION_A + port], 1);
    }
    free(stop.bytes);
    own->has_answered = true;
    return ok;
}
