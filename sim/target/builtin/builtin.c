#include "target/builtin/builtin.h"

#include <stdlib.h>

#include "hardware/video/video.h"
#include "target/exchange.h"

/* The cycles after which it hangs: about 20 seconds, and 5. */
enum {
    START_LIMIT = 20000000,
    FRAME_LIMIT = 5000000
};

static bool explain_fault(const struct builtin *builtin, struct error *error)
{
    fault_explain(&builtin->machine.state.fault, &builtin->program.labels, error);
    return false;
}

/* Any stop but the one awaited means that the program has jumped where it should not. */
static bool run_to(struct builtin *builtin, uint16_t address, uint64_t limit, struct error *error)
{
    struct machine *const machine = &builtin->machine;
    if (machine_run(machine, limit) && machine->cpu.state.pc != address) {
        machine_fail(machine, FAULT_RESTART, machine->cpu.state.pc);
    }
    return machine->state.fault.kind == FAULT_NONE || explain_fault(builtin, error);
}

static void builtin_close(struct target *target)
{
    struct builtin *const builtin = builtin_of(target);
    ownership_close(&builtin->machine.ownership);
    program_close(&builtin->program);
    disk_close(&builtin->fresh_disk);
    free(builtin);
}

struct builtin *builtin_new(const struct target_options *options, struct error *error)
{
    struct builtin *const builtin = memory_new(1, sizeof *builtin);
    struct program *const program = &builtin->program;
    struct ownership ownership;
    builtin->target = (struct target){&builtin_target, .description = "the built-in machine"};
    if (!program_open(program, options->game, options->prg_path, error) ||
        (options->grading != NULL && !program_add_grading(program, options->grading, error)) ||
        !labels_find(&program->labels, "_port_reset", &builtin->first_c_code, error) ||
        !ownership_read(&ownership, program, options->game, options->grading != NULL, error)) {
        builtin_close(&builtin->target);
        return NULL;
    }
    builtin->joystick_port = options->game->module->game->joystick_port;
    builtin->model = options->model;
    machine_power_on(&builtin->machine, options->model, &program->prg, &ownership,
                     options->disk != NULL ? options->disk : &builtin->fresh_disk);
    cpu_guard(&builtin->machine.cpu, builtin->first_c_code, 1, GUARD_STOP);
    cpu_guard(&builtin->machine.cpu, program->at[PORT_FRAME_END], 1, GUARD_STOP);
    cpu_guard(&builtin->machine.cpu, program->at[PORT_GRADED], 1, GUARD_STOP);
    return builtin;
}

bool builtin_boot(struct builtin *builtin, struct error *error)
{
    return run_to(builtin, builtin->first_c_code, START_LIMIT, error);
}

/* The port's own clearing of the SID is no part of the log. */
bool builtin_start(struct builtin *builtin, struct error *error)
{
    builtin->machine.state.sid_log.count = 0;
    return run_to(builtin, builtin->program.at[PORT_FRAME_END], START_LIMIT, error);
}

static struct target *builtin_open(const struct target_options *options, struct error *error)
{
    struct builtin *const builtin = builtin_new(options, error);
    if (builtin != NULL && !(builtin_boot(builtin, error) && builtin_start(builtin, error))) {
        builtin_close(&builtin->target);
        return NULL;
    }
    return builtin != NULL ? &builtin->target : NULL;
}

static void write_memory(void *cpu, uint16_t address, const void *bytes, size_t size)
{
    for (size_t at = 0; at < size; ++at) {
        cpu_poke(cpu, (uint16_t)(address + at), ((const uint8_t *)bytes)[at]);
    }
}

static bool builtin_step(struct target *target, const struct game_input *frame_input,
                         struct error *error)
{
    struct builtin *const builtin = builtin_of(target);
    struct machine *const machine = &builtin->machine;
    machine->state.cias[0].joysticks[builtin->joystick_port == 1] = frame_input->joy;
    machine->state.sid_log.count = 0;
    exchange_input(&builtin->program, machine->cpu.state.memory, frame_input, write_memory,
                   &machine->cpu);
    return run_to(builtin, builtin->program.at[PORT_FRAME_END], FRAME_LIMIT, error);
}

static const struct snapshot *builtin_read(struct target *target, struct error *error)
{
    (void)error;
    struct builtin *const builtin = builtin_of(target);
    exchange_snapshot(&builtin->program, builtin->machine.cpu.state.memory, &builtin->snapshot);
    builtin->snapshot.c64.sid_log = &builtin->machine.state.sid_log;
    return &builtin->snapshot;
}

static bool builtin_picture(struct target *target, struct picture *picture, struct error *error)
{
    return video_render(&builtin_read(target, error)->c64, builtin_of(target)->model, picture,
                        error);
}

static bool builtin_grade(struct target *target, struct grade *grade, struct error *error)
{
    struct builtin *const builtin = builtin_of(target);
    const struct cpu_state *const cpu = &builtin->machine.cpu.state;
    bool ok = true;
    do {
        ok = machine_run(&builtin->machine, FRAME_LIMIT) || explain_fault(builtin, error);
    } while (ok && cpu->pc == builtin->program.at[PORT_FRAME_END]);
    exchange_grade(&builtin->program, cpu->memory, grade);
    return ok;
}

void builtin_save(const struct builtin *builtin, struct builtin_saved *saved)
{
    saved->cpu = builtin->machine.cpu.state;
    saved->machine = builtin->machine.state;
}

void builtin_restore(struct builtin *builtin, const struct builtin_saved *saved)
{
    cpu_restore(&builtin->machine.cpu, &saved->cpu);
    builtin->machine.state = saved->machine;
}

const struct target_type builtin_target = {.name = "6502",
                                           .subjects = SUBJECT_C64_GAME,
                                           .open = builtin_open,
                                           .step = builtin_step,
                                           .read = builtin_read,
                                           .picture = builtin_picture,
                                           .grade = builtin_grade,
                                           .close = builtin_close};
