#include "capture/foreign.h"

#include <stdlib.h>

#include "base/file.h"
#include "capture/snapshot_file.h"

/* The first steps are timed, to refuse a stop that comes round too soon for any frame's work. */
enum {
    STEPS_TIMED = 3,
    LEAST_CYCLES = 20
};

bool foreign_open(struct foreign *foreign, const struct foreign_program *program,
                  const struct map *map, struct error *error)
{
    *foreign = (struct foreign){.sync = program->sync, .colour = map->colour};
    if (!emulator_open(&foreign->emulator, &program->emulator, program->sync, error)) {
        if (error->status == STATUS_FAILED) {
            error->status = STATUS_BAD_INPUT;
            error_prefix(error, "the program never comes to $%04X, which --sync names: it ",
                         program->sync);
        }
        return false;
    }
    foreign->dump = dump_new();
    map_cover(map, foreign->dump);
    return true;
}

void foreign_close(struct foreign *foreign)
{
    emulator_close(&foreign->emulator);
    dump_free(foreign->dump);
}

/* The monitor gives no count of cycles, and the program may be using the CIAs' timers. */
static bool read_clock(struct foreign *foreign, uint32_t *clock, struct error *error)
{
    char *const path = memory_printf("%s/now.vsf", foreign->emulator.folder);
    struct buffer body = {0};
    /* With no ROMs and no disks. */
    buffer_append(&body, (uint8_t[]){false, false, (uint8_t)strlen(path)}, 3);
    buffer_append(&body, path, strlen(path));
    monitor_queue(&foreign->emulator.monitor, MONITOR_SNAPSHOT, body.bytes, body.size, NULL);
    struct buffer file = {0};
    const bool ok = monitor_flush(&foreign->emulator.monitor, error) &&
                    file_read(path, SNAPSHOT_FILE_MAX_SIZE, &file, error) &&
                    snapshot_file_read_clock(&file, clock, error);
    /* A file system may write a file out at once if it is replaced, but not if it is new. */
    remove(path);
    free(file.bytes);
    free(body.bytes);
    free(path);
    return ok;
}

bool foreign_step_timed(struct foreign *foreign, uint8_t joy, uint16_t idle, uint32_t *cycles,
                        struct error *error)
{
    struct emulator *const emulator = &foreign->emulator;
    uint32_t start = 0;
    uint32_t end = 0;
    emulator_set_joystick(emulator, joy);
    if (!read_clock(foreign, &start, error) ||
        !(idle == foreign->sync ? emulator_run(emulator, error)
                                : emulator_run_to(emulator, idle, error)) ||
        !read_clock(foreign, &end, error)) {
        return false;
    }
    *cycles = end - start;
    if (idle == foreign->sync && *cycles < LEAST_CYCLES) {
        return FAIL(
            error, STATUS_BAD_INPUT,
            "the program is back at $%04X after %u cycles, so that is in a loop that waits: "
            "--sync needs a place that it passes once a frame",
            idle, (unsigned)*cycles);
    }
    if (emulator->monitor.pc != idle) {
        return FAIL(
            error, STATUS_BAD_INPUT,
            "the program has gone a whole frame without coming to $%04X, which --idle names", idle);
    }
    return idle == foreign->sync || emulator_run(emulator, error);
}

bool foreign_step(struct foreign *foreign, uint8_t joy, struct error *error)
{
    uint32_t cycles = 0;
    if (foreign->steps++ < STEPS_TIMED) {
        return foreign_step_timed(foreign, joy, foreign->sync, &cycles, error);
    }
    emulator_set_joystick(&foreign->emulator, joy);
    return emulator_run(&foreign->emulator, error);
}

bool foreign_read(struct foreign *foreign, struct error *error)
{
    enum {
        MOST_AT_ONCE = 0x8000
    };
    struct monitor *const monitor = &foreign->emulator.monitor;
    struct dump *const dump = foreign->dump;
    for (size_t at = 0; at < dump->shape.count; ++at) {
        const struct extent extent = dump->shape.extents[at];
        for (uint32_t first = extent.first; first < extent.end; first += MOST_AT_ONCE) {
            const uint32_t left = extent.end - first;
            monitor_read(monitor, (uint16_t)first, left < MOST_AT_ONCE ? left : MOST_AT_ONCE,
                         dump->memory + first);
        }
    }
    if (foreign->colour == C64_COLOUR) {
        monitor_read_chips(monitor, C64_COLOUR, SCREEN_CELLS, dump->memory + C64_COLOUR);
    }
    return monitor_flush(monitor, error);
}
