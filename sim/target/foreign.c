#include "target/foreign.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "target/input.h"
#include "target/roms.h"

/* The first steps are timed, to refuse a stop that comes round too soon for any frame's work. */
enum {
    STEPS_TIMED = 3,
    LEAST_CYCLES = 20
};

static bool run_timed(struct foreign_run *run, struct error *error)
{
    const struct foreign_driver *const driver = run->driver;
    const uint16_t sync = run->foreign->sync;
    const uint16_t idle = run->foreign->idle;
    uint32_t start = 0;
    uint32_t end = 0;
    if (!driver->read_clock(run, &start, error) || !driver->run_to(run, idle, error) ||
        !driver->read_clock(run, &end, error)) {
        return false;
    }
    run->mapped.snapshot.has_cycles = run->counts_cycles;
    run->mapped.snapshot.cycles = end - start;
    if (idle == sync && end - start < LEAST_CYCLES) {
        return FAIL(
            error, STATUS_BAD_INPUT,
            "the program is back at $%04X after %u cycles, so that is in a loop that waits: "
            "--sync needs a place that it passes once a frame",
            idle, (unsigned)(end - start));
    }
    if (run->pc != idle) {
        return FAIL(
            error, STATUS_BAD_INPUT,
            "the program has gone a whole frame without coming to $%04X, which --idle names", idle);
    }
    return idle == sync || driver->run_to(run, sync, error);
}

static bool run_to_sync(struct foreign_run *run, struct error *error)
{
    return run->steps++ < STEPS_TIMED || run->counts_cycles
               ? run_timed(run, error)
               : run->driver->run_to(run, run->foreign->sync, error);
}

bool foreign_fail_at_ending(enum ending ending, struct error *error)
{
    return FAULT(error, (struct fault){.kind = FAULT_ENDED}, "%s",
                 ending == ENDING_BASIC     ? "has returned to BASIC"
                 : ending == ENDING_STOPPED ? "has stopped, in a jump to itself"
                                            : "has not asked for input for ten minutes");
}

/* A model never ends. */
static bool check_ending(const struct foreign_run *run, struct error *error)
{
    const enum ending ending = run->target->asking.ending;
    return !run->has_model || ending == ENDING_NONE || foreign_fail_at_ending(ending, error);
}

static bool start_at_ask(struct foreign_run *run, struct error *error)
{
    if (!asks_start(run, error)) {
        return false;
    }
    const enum ending ending = run->target->asking.ending;
    return ending == ENDING_NONE || (ending != ENDING_SILENT && !run->has_model) ||
           FAIL(error, STATUS_BAD_INPUT,
                "%s asks for no joystick and no key, so its frames cannot be found: give --sync, a "
                "label or an address that it passes once a frame",
                path_name(run->foreign->path));
}

bool foreign_run_step(struct foreign_run *run, const struct game_input *frame_input,
                      struct error *error)
{
    if (run->foreign->stepping == STEP_BY_INPUT) {
        return asks_step(run, frame_input, error) && check_ending(run, error);
    }
    run->driver->set_joystick(run, input_sticks(frame_input));
    asks_type(run, frame_input);
    run->asks.kinds = 0;
    const bool ok = run->foreign->stepping == STEP_BY_SCAN ? run->driver->run_scan(run, error)
                                                           : run_to_sync(run, error);
    if (ok && run->has_lines) {
        asks_tell(run);
    }
    return ok;
}

const struct snapshot *foreign_run_read(struct foreign_run *run, struct error *error)
{
    if (!run->driver->read(run, error)) {
        return NULL;
    }
    mapped_read(&run->mapped, run->dump);
    run->mapped.snapshot.machine = run->view;
    run->mapped.snapshot.verdict = run->foreign->stepping == STEP_BY_SCAN ? &run->verdict : NULL;
    run->mapped.snapshot.marks = run->marks;
    run->mapped.snapshot.notes = run->notes;
    return &run->mapped.snapshot;
}

bool foreign_run_open(struct foreign_run *run, const struct foreign_driver *driver,
                      struct target *target, const struct target_options *options,
                      struct error *error)
{
    const struct foreign *const foreign = options->foreign;
    const struct game *const game = options->game;
    const struct map *const map = &run->mapped.map;
    *run =
        (struct foreign_run){driver, target, foreign, options->counts_cycles, .dump = dump_new()};
    const bool has_sync = foreign->stepping == STEP_BY_SYNC;
    if ((foreign->stepping == STEP_BY_SCAN && game != NULL) ||
        (!has_sync && options->counts_cycles)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "a program that twin64 did not build needs --sync here: a label or an address "
                    "that it passes once a frame");
    }
    if (!mapped_open(&run->mapped, target, options, error)) {
        return false;
    }
    if (game != NULL && map->count == 0 && map->screen == MAP_NOWHERE) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "no label has the name of a field of %s: pair them in a --map", game->name);
    }
    map_cover(map, run->dump);
    run->view = options->draws && game == NULL && (!has_sync || options->is_followed)
                    ? memory_new(1, sizeof *run->view)
                    : NULL;
    const uint8_t used = input_used_by(options->plan);
    if (options->is_followed && foreign->debug.unusable != NULL) {
        buffer_list(&target->left_out, "what a debug file would name (%s)",
                    foreign->debug.unusable);
    }
    run->has_model = game != NULL;
    run->has_joy2 = game != NULL ? game_has_joy2(game) : (used & INPUTS_JOY2) != 0;
    run->has_lines = game == NULL && used & INPUTS_TEXT;
    run->presses_keys = driver->press_keys != NULL && !has_sync && !options->is_against_vice;
    target->asking.is_by_input = foreign->stepping == STEP_BY_INPUT;
    /* The program may take its first step before its first stop. */
    const uint16_t sticks =
        has_sync && options->plan != NULL
            ? input_first_joy(options->plan, game != NULL ? game->module->game : NULL)
            : 0;
    if (driver->start(run, options, sticks, error)) {
        return !target->asking.is_by_input || start_at_ask(run, error);
    }
    if (error->status == STATUS_FAILED && has_sync) {
        error->status = STATUS_BAD_INPUT;
        error_prefix(error, "the program never comes to $%04X, which --sync names: it ",
                     foreign->sync);
    }
    return false;
}

void foreign_run_close(struct foreign_run *run)
{
    mapped_close(&run->mapped);
    dump_free(run->dump);
    free(run->view);
}

bool foreign_start_machine(struct started_machine *started, const struct target_options *options,
                           struct error *error)
{
    struct roms *const roms = &started->roms;
    struct vice_files files = {0};
    const bool ok = vice_find_roms(&files, options->roms, error) && roms_read(roms, &files, error);
    if (ok) {
        started->has_free_roms = files.has_free_roms;
        snprintf(started->roms_name, sizeof started->roms_name, "%s",
                 files.has_free_roms ? "Open ROMs" : files.roms[ROM_KERNAL]);
        machine_power_on(&started->machine, options->model, roms, options->disk);
    }
    vice_files_free(&files);
    return ok && autostart(&started->machine, &options->foreign->prg, &started->scans, error);
}
