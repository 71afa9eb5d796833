#include "target/builtin/builtin.h"

#include <stdlib.h>

#include "base/channel.h"
#include "target/builtin/fault.h"
#include "target/exchange.h"

enum {
    ENTRY_AFTER_LOAD_ADDRESS = 12 /* past the line of BASIC that says SYS */
};

static bool explain_fault(const struct builtin *builtin, struct error *error)
{
    fault_explain(&builtin->machine.state.fault, &builtin->program.labels, error);
    return false;
}

static bool run_to_stop(struct machine *machine, uint64_t limit)
{
    if (machine->state.fault.kind == FAULT_NONE &&
        machine_run(machine, machine->cpu.state.clock + limit) == MACHINE_AT_TIME) {
        machine_fail(machine, FAULT_HANG, machine->cpu.state.pc);
    }
    return machine->state.fault.kind == FAULT_NONE;
}

/* As run_to_stop, but it goes on from each scan's end once the watcher has seen it. */
static bool run_past_scans(struct builtin *builtin, struct machine *machine, uint64_t limit)
{
    struct scan_watcher *const watcher = builtin->target.scan_watcher;
    const struct cpu_state *const cpu = &machine->cpu.state;
    const uint64_t end = cpu->clock + limit;
    while (run_to_stop(machine, end > cpu->clock ? end - cpu->clock : 0)) {
        if (cpu->pc != builtin->program.at[PORT_SCAN_END]) {
            return true;
        }
        if (watcher != NULL && watcher->is_on) {
            watcher->clock = cpu->clock;
            watcher->see(watcher, machine->state.vic.picture,
                         cpu->memory[builtin->program.at[PORT_DRAWS]]);
        }
    }
    return false;
}

/* Drawing is slow, so the machine does it only while a watcher is on. */
static void follow_watcher(struct builtin *builtin)
{
    struct machine *const machine = &builtin->machine;
    const bool is_on = builtin->target.scan_watcher != NULL && builtin->target.scan_watcher->is_on;
    if (is_on && builtin->scan == NULL) {
        builtin->scan = memory_new(1, sizeof *builtin->scan);
        cpu_guard(&machine->cpu, builtin->program.at[PORT_SCAN_END], 1, GUARD_STOP);
    }
    if (is_on != (machine->state.vic.picture != NULL)) {
        machine_show(machine, is_on ? builtin->scan : NULL);
    }
}

/* Any stop but the one awaited means that the program has jumped where it should not. */
static bool run_to(struct builtin *builtin, uint16_t address, uint64_t limit, struct error *error)
{
    struct machine *const machine = &builtin->machine;
    if (run_past_scans(builtin, machine, limit) && machine->cpu.state.pc != address) {
        machine_fail(machine, FAULT_RESTART, machine->cpu.state.pc);
    }
    return machine->state.fault.kind == FAULT_NONE || explain_fault(builtin, error);
}

static void builtin_close(struct target *target)
{
    struct builtin *const builtin = builtin_of(target);
    cpu_close(&builtin->machine.cpu);
    ownership_close(&builtin->ownership);
    program_close(&builtin->program);
    disk_close(&builtin->fresh_disk);
    free(builtin->scan);
    free(builtin->resting);
    free(builtin->allocation);
}

/* Unwatched, since it uses all memory. It ends where it began, or with a fault that the boot meets.
 */
static void run_unpacker(struct machine *machine, uint16_t entry)
{
    cpu_guard(&machine->cpu, entry, 1, GUARD_STOP);
    run_to_stop(machine, 1); /* which is where it stands */
    run_to_stop(machine, BUILTIN_START_LIMIT);
    cpu_unguard(&machine->cpu, entry, 1, GUARD_STOP);
}

/* The port asks nothing of the ROMs, so it needs none, and is simply jumped to. */
static void load(struct builtin *builtin)
{
    const struct program *const program = &builtin->program;
    struct machine *const machine = &builtin->machine;
    const struct buffer *const file = program_file(program);
    const uint16_t first = program->load_address;
    const size_t room = CPU_MEMORY_SIZE - (size_t)first;
    machine_poke(machine, first, file->bytes + 2, file->size - 2 < room ? file->size - 2 : room);
    machine->cpu.state.pc = (uint16_t)(first + ENTRY_AFTER_LOAD_ADDRESS);
    if (file == &program->packed) {
        run_unpacker(machine, machine->cpu.state.pc);
    }
    ownership_watch(&builtin->ownership, machine, first,
                    program->prg.size - 2 < room ? program->prg.size - 2 : room);
}

/* The machine's memory begins at a line of the PC's cache, which makes it quicker to compare. */
static struct builtin *allocate(void)
{
    enum {
        CACHE_LINE = 64
    };
    uint8_t *const bytes = memory_new(1, sizeof(struct builtin) + CACHE_LINE);
    const uintptr_t memory = (uintptr_t)bytes + offsetof(struct builtin, machine.cpu.state.memory);
    struct builtin *const builtin = (struct builtin *)(bytes + -memory % CACHE_LINE);
    builtin->allocation = bytes;
    return builtin;
}

struct builtin *builtin_new(const struct target_options *options, struct error *error)
{
    struct builtin *const builtin = allocate();
    struct program *const program = &builtin->program;
    builtin->target = (struct target){&builtin_target, .description = "the built-in machine"};
    if (!program_open(program, options->game, options->prg_path, error) ||
        (options->grading != NULL && !program_add_grading(program, options->grading, error)) ||
        !labels_find(&program->labels, "_port_reset", &builtin->first_c_code, error) ||
        !ownership_read(&builtin->ownership, program, options->game, options->grading != NULL,
                        error)) {
        builtin_close(&builtin->target);
        return NULL;
    }
    builtin->joystick_port = options->game->module->game->joystick_port;
    builtin->model = options->model;
    machine_power_on(&builtin->machine, options->model, NULL,
                     options->disk != NULL ? options->disk : &builtin->fresh_disk);
    exchange_snapshot(&builtin->program, builtin->machine.cpu.state.memory, &builtin->snapshot);
    builtin->snapshot.c64.cia2 = builtin->machine.state.cias[1].registers;
    builtin->snapshot.c64.sid_log = &builtin->machine.state.sid_log;
    cpu_translate(&builtin->machine.cpu);
    load(builtin);
    cpu_guard(&builtin->machine.cpu, builtin->first_c_code, 1, GUARD_STOP);
    cpu_guard(&builtin->machine.cpu, program->at[PORT_FRAME_END], 1, GUARD_STOP);
    cpu_guard(&builtin->machine.cpu, program->at[PORT_GRADED], 1, GUARD_STOP);
    return builtin;
}

bool builtin_boot(struct builtin *builtin, struct error *error)
{
    return run_to(builtin, builtin->first_c_code, BUILTIN_START_LIMIT, error);
}

/* The port's own clearing of the SID is no part of the log. */
bool builtin_start(struct builtin *builtin, struct error *error)
{
    builtin->machine.state.sid_log.count = 0;
    return run_to(builtin, builtin->program.at[PORT_FRAME_END], BUILTIN_START_LIMIT, error);
}

static struct target *builtin_open(const struct target_options *options, struct error *error)
{
    if (subject_kind_of(options) == SUBJECT_FOREIGN) {
        return builtin_foreign_open(options, error);
    }
    struct builtin *const builtin = builtin_new(options, error);
    if (builtin != NULL && !(builtin_boot(builtin, error) && builtin_start(builtin, error))) {
        builtin_close(&builtin->target);
        return NULL;
    }
    return builtin != NULL ? &builtin->target : NULL;
}

static void write_memory(void *machine, uint16_t address, const void *bytes, size_t size)
{
    machine_poke(machine, address, bytes, size);
}

static bool builtin_step(struct target *target, const struct game_input *frame_input,
                         struct error *error)
{
    struct builtin *const builtin = builtin_of(target);
    struct machine *const machine = &builtin->machine;
    struct controls controls = machine->state.controls;
    controls.joysticks[builtin->joystick_port - 1] = frame_input->joy;
    controls.joysticks[2 - builtin->joystick_port] = frame_input->joy2;
    machine_set_controls(machine, &controls);
    machine->state.sid_log.count = 0;
    exchange_input(&builtin->program, machine->cpu.state.memory, frame_input, write_memory,
                   machine);
    follow_watcher(builtin);
    return run_to(builtin, builtin->program.at[PORT_FRAME_END], BUILTIN_FRAME_LIMIT, error);
}

static const struct snapshot *builtin_read(struct target *target, struct error *error)
{
    (void)error;
    struct builtin *const builtin = builtin_of(target);
    banks_open_io(&builtin->machine);
    exchange_refresh(&builtin->program, builtin->machine.cpu.state.memory, &builtin->snapshot);
    return &builtin->snapshot;
}

/* A copy of the machine holds the frame for some scans, so that the run itself is not disturbed. */
static bool builtin_picture(struct target *target, struct picture *picture, struct error *error)
{
    enum {
        SCANS = 4 /* more than the port holds for */
    };
    struct builtin *const builtin = builtin_of(target);
    if (builtin->resting == NULL) {
        builtin->resting = memory_new(1, sizeof *builtin->resting);
        machine_power_on(builtin->resting, builtin->model, NULL, &builtin->fresh_disk);
    }
    struct machine *const copy = builtin->resting;
    struct machine_saved *const saved = memory_new(1, sizeof *saved);
    machine_save(&builtin->machine, saved);
    copy->state.vic.picture = NULL;
    machine_restore(copy, saved);
    free(saved);
    if (builtin->scan != NULL) {
        *picture = *builtin->scan;
    }
    machine_show(copy, picture);
    const uint64_t limit = (uint64_t)SCANS * model_frame_cycles(builtin->model);
    if (copy->cpu.state.pc == builtin->program.at[PORT_FRAME_END]) {
        machine_poke(copy, builtin->program.at[PORT_HOLD], (uint8_t[]){1}, 1);
        run_past_scans(builtin, copy, limit);
    } else {
        machine_run(copy, copy->cpu.state.clock + limit / 2);
    }
    if (copy->state.fault.kind != FAULT_NONE) {
        fault_explain(&copy->state.fault, &builtin->program.labels, error);
    }
    return copy->state.fault.kind == FAULT_NONE;
}

static bool builtin_grade(struct target *target, struct grade *grade, struct error *error)
{
    struct builtin *const builtin = builtin_of(target);
    const struct cpu_state *const cpu = &builtin->machine.cpu.state;
    bool ok = true;
    do {
        ok = run_to_stop(&builtin->machine, BUILTIN_FRAME_LIMIT) || explain_fault(builtin, error);
    } while (ok && cpu->pc == builtin->program.at[PORT_FRAME_END]);
    banks_open_io(&builtin->machine);
    exchange_grade(&builtin->program, cpu->memory, grade);
    return ok;
}

void builtin_save(const struct builtin *builtin, struct builtin_saved *saved)
{
    saved->ownership = builtin->ownership.run;
    machine_save(&builtin->machine, &saved->machine);
}

void builtin_restore(struct builtin *builtin, const struct builtin_saved *saved)
{
    builtin->ownership.run = saved->ownership;
    machine_restore(&builtin->machine, &saved->machine);
}

static void save_to_bytes(const struct target *target, struct buffer *to)
{
    struct builtin_saved *const saved = memory_new(1, sizeof *saved);
    builtin_save((const struct builtin *)target, saved);
    buffer_append(to, saved, sizeof *saved);
    free(saved);
}

static void restore_from_bytes(struct target *target, struct message *from)
{
    struct builtin_saved *const saved = memory_new(1, sizeof *saved);
    message_take(from, saved, sizeof *saved);
    builtin_restore(builtin_of(target), saved);
    free(saved);
}

const struct target_type builtin_target = {.name = "6502",
                                           .subjects = SUBJECT_C64_PROGRAMS,
                                           .open = builtin_open,
                                           .step = builtin_step,
                                           .read = builtin_read,
                                           .picture = builtin_picture,
                                           .grade = builtin_grade,
                                           .save = save_to_bytes,
                                           .restore = restore_from_bytes,
                                           .close = builtin_close};
