/* Another program in VICE. It stops once a frame, where its memory is read and its joystick set. */
#include <stdlib.h>

#include "formats/capture/snapshot_file.h"
#include "target/input.h"
#include "target/mapped.h"
#include "target/vice/vice.h"

/* The first steps are timed, to refuse a stop that comes round too soon for any frame's work. */
enum {
    STEPS_TIMED = 3,
    LEAST_CYCLES = 20
};

struct vice_foreign {
    struct vice vice;
    const struct foreign *foreign;
    bool counts_cycles;
    uint64_t steps;
    struct mapped mapped;
    struct dump *dump; /* of all that the map names */
};

/* The monitor gives no count of cycles, and the program may be using the CIAs' timers. */
static bool read_clock(struct vice *vice, uint32_t *clock, struct error *error)
{
    struct buffer file;
    const bool ok = vice_fetch_snapshot_file(vice, &file, error) &&
                    snapshot_file_read_clock(&file, clock, error);
    free(file.bytes);
    return ok;
}

static bool run_timed(struct vice_foreign *running, struct error *error)
{
    struct emulator *const emulator = &running->vice.emulator;
    const uint16_t sync = running->foreign->sync;
    const uint16_t idle = running->foreign->idle;
    uint32_t start = 0;
    uint32_t end = 0;
    if (!read_clock(&running->vice, &start, error) ||
        !(idle == sync ? emulator_run(emulator, error) : emulator_run_to(emulator, idle, error)) ||
        !read_clock(&running->vice, &end, error)) {
        return false;
    }
    running->mapped.snapshot.has_cycles = running->counts_cycles;
    running->mapped.snapshot.cycles = end - start;
    if (idle == sync && end - start < LEAST_CYCLES) {
        return FAIL(
            error, STATUS_BAD_INPUT,
            "the program is back at $%04X after %u cycles, so that is in a loop that waits: "
            "--sync needs a place that it passes once a frame",
            idle, (unsigned)(end - start));
    }
    if (emulator->monitor.pc != idle) {
        return FAIL(
            error, STATUS_BAD_INPUT,
            "the program has gone a whole frame without coming to $%04X, which --idle names", idle);
    }
    return idle == sync || emulator_run(emulator, error);
}

static bool foreign_step(struct target *target, const struct game_input *frame_input,
                         struct error *error)
{
    struct vice_foreign *const running = (struct vice_foreign *)target;
    if (frame_input->key_count > 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "the input has keys, but a foreign program is given the joystick alone");
    }
    emulator_set_joystick(&running->vice.emulator, frame_input->joy);
    return running->steps++ < STEPS_TIMED || running->counts_cycles
               ? run_timed(running, error)
               : emulator_run(&running->vice.emulator, error);
}

static const struct snapshot *foreign_read(struct target *target, struct error *error)
{
    enum {
        MOST_AT_ONCE = 0x8000
    };
    struct vice_foreign *const running = (struct vice_foreign *)target;
    struct monitor *const monitor = &running->vice.emulator.monitor;
    struct dump *const dump = running->dump;
    for (size_t at = 0; at < dump->shape.count; ++at) {
        const struct extent extent = dump->shape.extents[at];
        for (uint32_t first = extent.first; first < extent.end; first += MOST_AT_ONCE) {
            const uint32_t left = extent.end - first;
            monitor_read(monitor, (uint16_t)first, left < MOST_AT_ONCE ? left : MOST_AT_ONCE,
                         dump->memory + first);
        }
    }
    if (running->mapped.map.colour == C64_COLOUR) {
        monitor_read_chips(monitor, C64_COLOUR, SCREEN_CELLS, dump->memory + C64_COLOUR);
    }
    if (!monitor_flush(monitor, error)) {
        return NULL;
    }
    mapped_read(&running->mapped, dump);
    return &running->mapped.snapshot;
}

static bool foreign_picture(struct target *target, struct picture *picture, struct error *error)
{
    return emulator_picture(&((struct vice *)target)->emulator, picture, error);
}

static void foreign_target_close(struct target *target)
{
    mapped_close(&((struct vice_foreign *)target)->mapped);
    dump_free(((struct vice_foreign *)target)->dump);
    vice_close(target);
}

static bool start(struct vice_foreign *running, const struct target_options *options,
                  struct error *error)
{
    struct vice *const vice = &running->vice;
    const struct map *const map = &running->mapped.map;
    const struct foreign *const foreign = options->foreign;
    if (!mapped_open(&running->mapped, &vice->target, options, error)) {
        return false;
    }
    if (options->game != NULL && map->count == 0 && map->screen == MAP_NOWHERE) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "no label has the name of a field of %s: pair them in a --map",
                    options->game->name);
    }
    map_cover(map, running->dump);
    /* The program may take its first step before its first stop. */
    vice->wanted.first_joy =
        input_first_joy(options->plan, options->game != NULL ? options->game->module->game : NULL);
    if (!vice_start(vice, foreign->sync, error)) {
        if (error->status == STATUS_FAILED) {
            error->status = STATUS_BAD_INPUT;
            error_prefix(error, "the program never comes to $%04X, which --sync names: it ",
                         foreign->sync);
        }
        return false;
    }
    return true;
}

struct target *vice_foreign_open(const struct target_options *options, struct error *error)
{
    static const struct target_type type = {"vice",
                                            SUBJECT_FOREIGN,
                                            .step = foreign_step,
                                            .read = foreign_read,
                                            .close = foreign_target_close,
                                            .picture = foreign_picture};
    struct vice_foreign *const running =
        (struct vice_foreign *)vice_new(sizeof *running, &type, options, error);
    running->foreign = options->foreign;
    running->counts_cycles = options->counts_cycles;
    running->dump = dump_new();
    if (!start(running, options, error)) {
        target_close(&running->vice.target);
        return NULL;
    }
    return &running->vice.target;
}
