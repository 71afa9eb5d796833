/* The vice target: the game's PRG in a real VICE, stopped at the end of every frame. */
#include "target/vice.h"

#include <stdlib.h>

#include "target/exchange.h"

struct vice {
    struct target target;
    const struct game *game;
    bool draws;
    struct program program;
    struct emulator emulator;
    struct snapshot snapshot;
    bool is_read;                    /* since the last step */
    uint8_t memory[C64_MEMORY_SIZE]; /* as much as has been read */
};

static bool fetch(struct vice *vice, const struct memory_range *ranges, size_t count,
                  struct error *error)
{
    for (size_t at = 0; at < count; ++at) {
        monitor_read(&vice->emulator.monitor, ranges[at].address, ranges[at].size,
                     vice->memory + ranges[at].address);
    }
    return monitor_flush(&vice->emulator.monitor, error);
}

struct emulator_options vice_options(const struct target_options *options,
                                     const struct program *program)
{
    return (struct emulator_options){.program = options->emulator,
                                     .roms = options->roms,
                                     .wants_true_drive = options->true_drive,
                                     .model = options->model,
                                     .prg = &program->prg,
                                     .joystick_port = options->game->module->game->joystick_port,
                                     .disk = options->disk,
                                     .labels = &program->labels};
}

static struct target *vice_open(const struct target_options *options, struct error *error)
{
    struct vice *const vice = memory_new(1, sizeof *vice);
    struct program *const program = &vice->program;
    const struct emulator_options wanted = vice_options(options, program);
    if (!program_open(program, options->game, options->prg_path, error) ||
        (options->grading != NULL && !program_add_grading(program, options->grading, error)) ||
        !emulator_open(&vice->emulator, &wanted, program->at[PORT_FIRST_FRAME], error)) {
        program_close(program);
        free(vice);
        return NULL;
    }
    vice->target.type = &vice_target;
    vice->game = options->game;
    vice->draws = options->draws;
    snprintf(vice->target.description, sizeof vice->target.description, "%s",
             vice->emulator.description);
    vice->emulator.signs =
        (struct signs_of_life){program->at[PORT_METER_FRAMES], program->at[PORT_SERVICE]};
    if (options->grading != NULL) {
        emulator_add_stop(&vice->emulator, program->at[PORT_GRADED]);
        return &vice->target;
    }
    emulator_add_stop(&vice->emulator, program->at[PORT_FRAME_END]);
    if (!emulator_run(&vice->emulator, error)) {
        target_close(&vice->target);
        return NULL;
    }
    return &vice->target;
}

static const struct snapshot *vice_read(struct target *target, struct error *error)
{
    struct vice *const vice = (struct vice *)target;
    struct memory_range ranges[EXCHANGE_MAX_RANGES];
    if (!vice->is_read &&
        !fetch(vice, ranges,
               exchange_snapshot_ranges(&vice->program, vice->game, vice->draws, ranges), error)) {
        return NULL;
    }
    vice->is_read = true;
    exchange_snapshot(&vice->program, vice->memory, &vice->snapshot);
    return &vice->snapshot;
}

static void write_memory(void *machine, uint16_t address, const void *bytes, size_t size)
{
    monitor_write(&((struct vice *)machine)->emulator.monitor, address, bytes, size);
}

bool vice_run_to(struct emulator *emulator, uint16_t address, struct error *error)
{
    return emulator_run(emulator, error) &&
           (emulator->monitor.pc == address ||
            FAIL(error, STATUS_FAILED, "starts again, with the program counter at $%04X",
                 emulator->monitor.pc));
}

static bool run_to(struct vice *vice, enum port_label label, struct error *error)
{
    return vice_run_to(&vice->emulator, vice->program.at[label], error);
}

static bool vice_step(struct target *target, const struct game_input *frame_input,
                      struct error *error)
{
    struct vice *const vice = (struct vice *)target;
    if (frame_input->recorded != NULL && vice_read(target, error) == NULL) {
        return false;
    }
    emulator_set_joystick(&vice->emulator, frame_input->joy);
    exchange_input(&vice->program, vice->memory, frame_input, write_memory, vice);
    vice->is_read = false;
    return run_to(vice, PORT_FRAME_END, error);
}

static bool vice_picture(struct target *target, struct picture *picture, struct error *error)
{
    struct vice *const vice = (struct vice *)target;
    if (vice->emulator.monitor.pc == vice->program.at[PORT_FRAME_END]) {
        write_memory(vice, vice->program.at[PORT_HOLD], (uint8_t[]){1}, 1);
        if (!run_to(vice, PORT_FRAME_END, error)) {
            return false;
        }
    }
    return emulator_picture(&vice->emulator, picture, error);
}

static bool vice_grade(struct target *target, struct grade *grade, struct error *error)
{
    struct vice *const vice = (struct vice *)target;
    struct memory_range ranges[EXCHANGE_MAX_RANGES];
    const bool has_finished = run_to(vice, PORT_GRADED, error);
    *grade = (struct grade){0};
    if ((!has_finished && error->status != STATUS_FAILED) ||
        !fetch(vice, ranges, exchange_grade_ranges(&vice->program, ranges), error)) {
        return false;
    }
    vice->is_read = false;
    exchange_grade(&vice->program, vice->memory, grade);
    return has_finished;
}

static void vice_close(struct target *target)
{
    struct vice *const vice = (struct vice *)target;
    emulator_close(&vice->emulator);
    program_close(&vice->program);
    free(vice);
}

const struct target_type vice_target = {"vice",       vice_open,  vice_step, vice_read,
                                        vice_picture, vice_grade, vice_close};
