#include "target/vice/batch.h"

#include <stdlib.h>
#include <string.h>

#include "formats/capture/snapshot_file.h"
#include "hardware/cpu/instruction.h"

enum {
    REU_ADDRESS = 4, /* three of its registers: where the next state goes */
    REU_ADDRESS_MASK = 0x7FFFF,
    RAM_PART = 2048, /* that is sent whole, if any of it has changed */

    /* In milliseconds. */
    LAST_STRETCH = 2,
    LONGEST_SLEEP = 50,
    NO_PROGRESS = 100
};

static size_t frames_logged(const struct batch_machine *machine, const uint8_t *reu_address)
{
    return (number_at(reu_address, 3) & REU_ADDRESS_MASK) / machine->state_size;
}

static uint64_t milliseconds_since(uint64_t time)
{
    return (uv_hrtime() - time) / 1000000;
}

/*
 * Any checkpoint slows VICE down by a quarter. So the batch runs without one, and is watched,
 * until it is nearly over or makes no progress. Past its end, the port only waits.
 */
static bool await_last_stretch(struct batch_machine *machine, struct error *error)
{
    struct monitor *const monitor = &machine->emulator.monitor;
    uint64_t progressed = uv_hrtime();
    for (size_t most = 0; milliseconds_since(progressed) < NO_PROGRESS;) {
        uint8_t address[3];
        monitor_read_chips(monitor, REU_REGISTERS + REU_ADDRESS, sizeof address, address);
        monitor_resume(monitor);
        if (!monitor_flush(monitor, error)) {
            return false;
        }
        const size_t done = frames_logged(machine, address);
        const size_t left = done < machine->frames ? machine->frames - done : 0;
        const uint64_t time_left = (milliseconds_since(machine->began) + 1) * left / (done + 1);
        if (time_left < LAST_STRETCH) {
            break;
        }
        progressed = done > most ? uv_hrtime() : progressed;
        most = done > most ? done : most;
        /* The first few frames say little of the rest. */
        const uint64_t so_far = 2 * milliseconds_since(machine->began) + 1;
        const uint64_t longest = so_far < LONGEST_SLEEP ? so_far : LONGEST_SLEEP;
        uv_sleep((unsigned)(time_left / 2 < longest ? time_left / 2 : longest));
    }
    return true;
}

/* The monitor cannot read the RAM expansion, but a snapshot holds it. */
static bool read_log(struct batch_machine *machine, struct batch_log *log, struct error *error)
{
    struct snapshot_memories memories;
    free(log->file.bytes);
    if (!emulator_read_snapshot(&machine->emulator, &log->file, error) ||
        !snapshot_file_find_memories(&log->file, machine->emulator.options.expansion_size,
                                     &memories, error)) {
        return false;
    }
    memcpy(machine->ram, memories.ram, sizeof machine->ram);
    log->states = memories.expansion;
    log->frames = frames_logged(machine, memories.expansion_registers + REU_ADDRESS);
    return true;
}

bool batch_await(struct batch_machine *machine, struct batch_log *log, struct error *error)
{
    const uint16_t *const at = machine->program->at;
    log->fault.status = STATUS_OK;
    if (!await_last_stretch(machine, error)) {
        return false;
    }
    if (!emulator_run_to(&machine->emulator, at[PORT_BATCH_END], error)) {
        log->fault = *error;
    }
    if (log->fault.status > STATUS_FAILED || !read_log(machine, log, error)) {
        return false;
    }
    if (log->fault.status == STATUS_OK && log->frames != machine->frames) {
        emulator_fail_at_restart(at[PORT_FIRST_FRAME], &log->fault);
    }
    /* A program that has gone astray may have written to the expansion's registers too. */
    if (log->fault.status != STATUS_OK && log->frames >= machine->frames) {
        log->frames = machine->frames - 1;
    }
    return true;
}

bool batch_machine_begin(struct batch_machine *machine, const struct program *program,
                         size_t state_size, struct error *error)
{
    enum {
        HALF = C64_MEMORY_SIZE / 2
    };
    struct emulator *const emulator = &machine->emulator;
    const uint16_t begin = program->at[PORT_BATCH_BEGIN];
    machine->program = program;
    machine->state_size = state_size;
    emulator->signs.progress = REU_REGISTERS + REU_ADDRESS;
    monitor_delete_stop(&emulator->monitor, &emulator->first_stop);
    /*
     * Setting the program counter would not do: VICE 3.6 and 3.7 then run an instruction twice when
     * a checkpoint is next set. This way, a game that starts again also ends its batch.
     */
    monitor_write(&emulator->monitor, program->at[PORT_FIRST_FRAME],
                  (uint8_t[]){OP_jmp_ABS, (uint8_t)begin, (uint8_t)(begin >> 8)}, 3);
    if (!emulator_run_to(emulator, program->at[PORT_BATCH_END], error)) {
        return false;
    }
    monitor_read_ram(&emulator->monitor, 0, HALF, machine->ram);
    monitor_read_ram(&emulator->monitor, HALF, HALF, machine->ram + HALF);
    return monitor_flush(&emulator->monitor, error);
}

bool batch_start(struct batch_machine *machine, const uint8_t *ram, const struct batch_input *input,
                 struct error *error)
{
    struct monitor *const monitor = &machine->emulator.monitor;
    const uint16_t *const at = machine->program->at;
    for (size_t end = RAM_PART; ram != NULL && end <= C64_MEMORY_SIZE; end += RAM_PART) {
        const size_t first = end > RAM_PART ? end - RAM_PART : BATCH_FIRST_RAM;
        if (memcmp(ram + first, machine->ram + first, end - first) != 0) {
            monitor_write_ram(monitor, (uint16_t)first, ram + first, end - first);
        }
    }
    monitor_write_ram(monitor, at[PORT_METER_START], input->block.bytes, input->block.size);
    monitor_write_chips(monitor, REU_REGISTERS + REU_ADDRESS, (uint8_t[3]){0}, 3);
    monitor_write_ram(monitor, at[PORT_BATCH_IS_READY], &(uint8_t){1}, 1);
    monitor_resume(monitor);
    const bool ok = monitor_flush(monitor, error);
    machine->frames = input->frames;
    machine->began = uv_hrtime();
    return ok;
}
