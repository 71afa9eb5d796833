/* The vice target: a game's PRG in a real VICE, stopped at the end of every frame. */
#include "target/vice/vice.h"

#include <stdlib.h>

struct emulator_options vice_options(const struct target_options *options)
{
    return (struct emulator_options){.program = options->emulator,
                                     .roms = options->roms,
                                     .wants_true_drive = options->true_drive,
                                     .model = options->model,
                                     .disk = options->disk};
}

struct vice *vice_new(size_t size, const struct target_type *type,
                      const struct target_options *options, struct error *error)
{
    struct vice *const vice = memory_new(1, size);
    vice->target.type = type;
    vice->game = options->game;
    vice->draws = options->draws;
    vice->wanted = vice_options(options);
    vice->wanted.has_joy2 = options->game != NULL && game_has_joy2(options->game);
    if (options->game == NULL || subject_kind_of(options) == SUBJECT_FOREIGN) {
        vice->wanted.prg = &options->foreign->prg;
        vice->wanted.labels = &options->foreign->labels;
        vice->wanted.joystick_port = options->foreign->joystick_port;
        return vice;
    }
    struct program *const program = &vice->program;
    vice->wanted.labels = &program->labels;
    vice->wanted.joystick_port = options->game->module->game->joystick_port;
    if (!program_open(program, options->game, options->prg_path, error) ||
        (options->grading != NULL && !program_add_grading(program, options->grading, error))) {
        vice_close(&vice->target);
        return NULL;
    }
    vice->wanted.prg = program_file(program);
    return vice;
}

void vice_close(struct target *target)
{
    struct vice *const vice = (struct vice *)target;
    if (vice->is_started) {
        emulator_close(&vice->emulator);
    }
    program_close(&vice->program);
    free(vice);
}

bool vice_start(struct vice *vice, uint16_t address, struct error *error)
{
    vice->is_started = emulator_open(&vice->emulator, &vice->wanted, address, error);
    snprintf(vice->target.description, sizeof vice->target.description, "%s",
             vice->emulator.description);
    return vice->is_started;
}

static bool show_scan(struct vice *vice, struct error *error)
{
    struct scan_watcher *const watcher = vice->target.scan_watcher;
    if (watcher == NULL || !watcher->is_on) {
        return true;
    }
    uint8_t draws = 0;
    struct picture *const scan = memory_new(1, sizeof *scan);
    monitor_read(&vice->emulator.monitor, vice->program.at[PORT_DRAWS], 1, &draws);
    const bool ok = emulator_picture(&vice->emulator, scan, error);
    if (ok) {
        watcher->see(watcher, scan, draws);
    }
    free(scan);
    return ok;
}

/* The stops at each scan's end would hide a hang from the emulator's own watch. */
static bool run_past_scans(struct vice *vice, struct error *error)
{
    enum {
        MOST_SCANS = 300
    };
    const uint16_t scan_end = vice->program.at[PORT_SCAN_END];
    if (vice->target.scan_watcher != NULL && !vice->stops_at_scans) {
        vice->stops_at_scans = true;
        emulator_add_stop(&vice->emulator, scan_end);
    }
    for (int scans = 0; scans < MOST_SCANS; ++scans) {
        if (!emulator_run(&vice->emulator, error)) {
            return false;
        }
        if (!vice->stops_at_scans || vice->emulator.monitor.pc != scan_end) {
            return true;
        }
        if (!show_scan(vice, error)) {
            return false;
        }
    }
    return FAULT(error, (struct fault){.kind = FAULT_HANG}, "hangs: a frame takes over %d scans",
                 MOST_SCANS);
}

bool vice_run_to(struct vice *vice, enum port_label label, struct error *error)
{
    const uint16_t *const pc = &vice->emulator.monitor.pc;
    vice->is_read = false;
    if (!run_past_scans(vice, error)) {
        return false;
    }
    if (*pc != vice->program.at[label]) {
        emulator_fail_at_restart(*pc, error);
    }
    return *pc == vice->program.at[label];
}

static bool fetch(struct vice *vice, const struct memory_range *ranges, size_t count,
                  struct error *error)
{
    for (size_t at = 0; at < count; ++at) {
        monitor_read(&vice->emulator.monitor, ranges[at].address, ranges[at].size,
                     vice->memory + ranges[at].address);
    }
    return monitor_flush(&vice->emulator.monitor, error);
}

static struct target *vice_open(const struct target_options *options, struct error *error)
{
    if (subject_kind_of(options) == SUBJECT_FOREIGN) {
        return vice_foreign_open(options, error);
    }
    struct vice *const vice = vice_new(sizeof *vice, &vice_target, options, error);
    if (vice == NULL) {
        return NULL;
    }
    const uint16_t *const at = vice->program.at;
    if (vice_start(vice, at[PORT_FIRST_FRAME], error)) {
        vice->emulator.signs = (struct signs_of_life){at[PORT_METER_FRAMES], at[PORT_SERVICE]};
        emulator_add_stop(&vice->emulator, at[options->grading ? PORT_GRADED : PORT_FRAME_END]);
        if (options->grading != NULL || vice_run_to(vice, PORT_FRAME_END, error)) {
            return &vice->target;
        }
    }
    target_close(&vice->target);
    return NULL;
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

bool vice_give_input(struct vice *vice, const struct game_input *frame_input, struct error *error)
{
    if (frame_input->recorded != NULL && vice_read(&vice->target, error) == NULL) {
        return false;
    }
    emulator_set_joystick(&vice->emulator, input_sticks(frame_input));
    exchange_input(&vice->program, vice->memory, frame_input, write_memory, vice);
    return true;
}

static bool vice_step(struct target *target, const struct game_input *frame_input,
                      struct error *error)
{
    struct vice *const vice = (struct vice *)target;
    return vice_give_input(vice, frame_input, error) && vice_run_to(vice, PORT_FRAME_END, error);
}

static bool vice_picture(struct target *target, struct picture *picture, struct error *error)
{
    struct vice *const vice = (struct vice *)target;
    if (vice->emulator.monitor.pc == vice->program.at[PORT_FRAME_END]) {
        write_memory(vice, vice->program.at[PORT_HOLD], (uint8_t[]){1}, 1);
        if (!vice_run_to(vice, PORT_FRAME_END, error)) {
            return false;
        }
    }
    return emulator_picture(&vice->emulator, picture, error);
}

static bool vice_grade(struct target *target, struct grade *grade, struct error *error)
{
    struct vice *const vice = (struct vice *)target;
    struct memory_range ranges[EXCHANGE_MAX_RANGES];
    const bool has_finished = vice_run_to(vice, PORT_GRADED, error);
    *grade = (struct grade){0};
    if ((!has_finished && error->status != STATUS_FAILED) ||
        !fetch(vice, ranges, exchange_grade_ranges(&vice->program, ranges), error)) {
        return false;
    }
    exchange_grade(&vice->program, vice->memory, grade);
    return has_finished;
}

const struct target_type vice_target = {.name = "vice",
                                        .subjects = SUBJECT_C64_PROGRAMS,
                                        .open = vice_open,
                                        .step = vice_step,
                                        .read = vice_read,
                                        .close = vice_close,
                                        .picture = vice_picture,
                                        .grade = vice_grade};
