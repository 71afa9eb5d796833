#include "target/vice/emulator.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/folder.h"
#include "formats/capture/snapshot_file.h"

enum {
    CIA2_CLOCK = 0xDD08, /* tenths, seconds and minutes, in BCD */
    TENTHS_IN_HOUR = 36000,
    /* In tenths of the machine's own seconds. */
    HANG_LIMIT = 50,
    START_LIMIT = 200,
    STORAGE_LIMIT = 600,
    LOOK_EVERY = 200, /* milliseconds */
    /* With its clock stopped, a hang is only known by the PC's. */
    MAX_LOOKS = 150
};

static bool describe(struct emulator *emulator, struct error *error)
{
    struct buffer info = {0};
    monitor_queue(&emulator->monitor, MONITOR_INFO, NULL, 0, &info);
    const bool ok = monitor_flush(&emulator->monitor, error) &&
                    (info.size >= 4 || FAIL(error, STATUS_NO_TOOL, "VICE gives no version"));
    if (ok) {
        emulator->version = 256U * info.bytes[1] + info.bytes[2];
        snprintf(emulator->description, sizeof emulator->description, "VICE %d.%d.%d %s with %s%s",
                 info.bytes[1], info.bytes[2], info.bytes[3], path_name(emulator->files.program),
                 emulator->files.has_free_roms ? "Open ROMs" : emulator->files.roms[ROM_KERNAL],
                 emulator->options.wants_true_drive ? " and a true 1541" : "");
    }
    free(info.bytes);
    return ok;
}

void emulator_add_stop(struct emulator *emulator, uint16_t address)
{
    monitor_add_stop(&emulator->monitor, address, address, ON_EXECUTE, NULL);
}

void emulator_set_joystick(struct emulator *emulator, uint16_t sticks)
{
    for (unsigned player = 0; player <= emulator->options.has_joy2; ++player) {
        const unsigned shift = player * STICK_BITS;
        const unsigned joy = (unsigned)sticks >> shift & JOY_ALL;
        if (emulator->sticks == UINT16_MAX ||
            joy != ((unsigned)emulator->sticks >> shift & JOY_ALL)) {
            const uint8_t port = (uint8_t)((emulator->options.joystick_port - 1U) ^ player);
            const uint8_t body[] = {port, 0, (uint8_t)~joy, 0};
            monitor_queue(&emulator->monitor, MONITOR_JOYPORT_SET, body, sizeof body, NULL);
        }
    }
    emulator->sticks = sticks;
}

/* What a look at the running machine finds. */
struct look {
    uint8_t clock[3];
    uint8_t progress[2];
    uint8_t storage[2];
    uint8_t opcode;
};

static uint32_t tenths_of(const struct look *look)
{
    const uint8_t *const bcd = look->clock;
    return (bcd[0] & 15U) + 10 * (bcd[1] / 16U * 10 + bcd[1] % 16) +
           600 * (bcd[2] / 16U * 10 + bcd[2] % 16);
}

/* Leaves the machine stopped. Writing the tenths starts CIA 2's clock, which programs leave alone.
 */
static bool take_look(struct emulator *emulator, struct look *look, struct error *error)
{
    struct monitor *const monitor = &emulator->monitor;
    *look = (struct look){0};
    monitor_read_chips(monitor, CIA2_CLOCK, sizeof look->clock, look->clock);
    if (emulator->signs.progress != 0) {
        monitor_read(monitor, emulator->signs.progress, 2, look->progress);
    }
    if (emulator->signs.storage != 0) {
        monitor_read(monitor, emulator->signs.storage, 2, look->storage);
    }
    if (!monitor_flush(monitor, error)) {
        return false;
    }
    if (emulator->options.prg != NULL) {
        monitor_write_chips(monitor, CIA2_CLOCK, look->clock, 1);
    }
    monitor_read(monitor, monitor->pc, 1, &look->opcode);
    return monitor_flush(monitor, error);
}

static bool is_jam(uint8_t opcode)
{
    return (opcode & 0x0F) == 0x02 && (opcode < 0x80 || (opcode & 0x10) != 0);
}

static bool fail_at_pc(const struct emulator *emulator, enum fault_kind kind, const char *what,
                       struct error *error)
{
    const struct labels *const labels =
        emulator->options.labels != NULL ? emulator->options.labels : &(struct labels){0};
    const uint16_t pc = emulator->monitor.pc;
    char place[160];
    labels_describe(labels, pc, place, sizeof place);
    return FAULT(error, (struct fault){kind, pc, .site = labels_routine(labels, pc)},
                 "%s, with the program counter at %s", what, place);
}

/* A hang is judged by the machine's own clock, so that a busy PC cannot make one. */
static bool await_stop(struct emulator *emulator, uint32_t limit, struct error *error)
{
    struct monitor *const monitor = &emulator->monitor;
    struct look first = {0};
    for (uint32_t looks = 0;; ++looks) {
        struct look look;
        if (!monitor_flush(monitor, error) || !monitor_await_hit(monitor, LOOK_EVERY, error) ||
            (!monitor->has_hit && !take_look(emulator, &look, error))) {
            return false;
        }
        if (monitor->has_hit) {
            return monitor_await_hit(monitor, LOOK_EVERY, error);
        }
        if (looks == 0 || memcmp(look.progress, first.progress, sizeof look.progress) != 0) {
            first = look;
            looks = 0;
        }
        if (is_jam(look.opcode)) {
            return fail_at_pc(emulator, FAULT_JAM, "jams the processor", error);
        }
        const uint32_t passed =
            (tenths_of(&look) + TENTHS_IN_HOUR - tenths_of(&first)) % TENTHS_IN_HOUR;
        if (passed > (look.storage[1] != 0 ? STORAGE_LIMIT : limit) ||
            (passed == 0 && looks > MAX_LOOKS)) {
            return fail_at_pc(emulator, FAULT_HANG, "hangs", error);
        }
        monitor_resume(monitor);
    }
}

bool emulator_run(struct emulator *emulator, struct error *error)
{
    monitor_resume(&emulator->monitor);
    return await_stop(emulator, HANG_LIMIT, error);
}

void emulator_fail_at_restart(uint16_t pc, struct error *error)
{
    error_set_fault(error, (struct fault){FAULT_RESTART, .pc = pc},
                    "starts again, with the program counter at $%04X", pc);
}

/* Such a command has a few options, and then the path with its length in one byte. */
static bool queue_with_path(struct emulator *emulator, enum monitor_command command,
                            const uint8_t *options, size_t size, const char *path,
                            struct error *error)
{
    if (strlen(path) > UINT8_MAX) {
        return FAIL(error, STATUS_NO_TOOL, "VICE cannot take a path as long as %s", path);
    }
    struct buffer body = {0};
    buffer_append(&body, options, size);
    buffer_append_number(&body, (uint32_t)strlen(path), 1);
    buffer_append(&body, path, strlen(path));
    monitor_queue(&emulator->monitor, command, body.bytes, body.size, NULL);
    free(body.bytes);
    return true;
}

bool emulator_save_snapshot(struct emulator *emulator, const char *path, struct error *error)
{
    static const uint8_t no_roms_or_disks[] = {false, false};
    return queue_with_path(emulator, MONITOR_SNAPSHOT, no_roms_or_disks, sizeof no_roms_or_disks,
                           path, error) &&
           monitor_flush(&emulator->monitor, error);
}

bool emulator_read_snapshot(struct emulator *emulator, struct buffer *file, struct error *error)
{
    char *const path = emulator_file(emulator, "now.vsf");
    *file = (struct buffer){0};
    const bool ok = emulator_save_snapshot(emulator, path, error) &&
                    file_read(path, SNAPSHOT_FILE_MAX_SIZE, file, error);
    /* A file system may write a file out at once if it is replaced, but not if it is new. */
    remove(path);
    free(path);
    return ok;
}

/* VICE's own temporary checkpoints set the machine going by themselves, so they will not do. */
bool emulator_run_to(struct emulator *emulator, uint16_t address, struct error *error)
{
    struct buffer stop = {0};
    monitor_add_stop(&emulator->monitor, address, address, ON_EXECUTE, &stop);
    const bool ok = emulator_run(emulator, error);
    if (ok) {
        monitor_delete_stop(&emulator->monitor, &stop);
    }
    free(stop.bytes);
    return ok;
}

static bool autostart(struct emulator *emulator, uint16_t address, struct error *error)
{
    static const uint8_t run_first_file[] = {true, 0, 0};
    char *const path = emulator_file(emulator, "game.prg");
    const struct buffer *const prg = emulator->options.prg;
    emulator->sticks = UINT16_MAX;
    emulator_set_joystick(emulator, emulator->options.first_joy);
    monitor_add_stop(&emulator->monitor, address, address, ON_EXECUTE, &emulator->first_stop);
    const bool ok = file_write(path, prg->bytes, prg->size, error) &&
                    queue_with_path(emulator, MONITOR_AUTOSTART, run_first_file,
                                    sizeof run_first_file, path, error) &&
                    monitor_flush(&emulator->monitor, error);
    free(path);
    return ok;
}

bool emulators_open(struct emulator *const *emulators, size_t count,
                    const struct emulator_options *options, uint16_t address, struct error *error)
{
    bool ok = true;
    for (size_t at = 0; at < count; ++at) {
        *emulators[at] = (struct emulator){.options = *options};
        uv_loop_init(&emulators[at]->loop);
        emulators[at]->port = monitor_reserve_port(&emulators[at]->loop, &emulators[at]->port_lock);
        ok = ok && emulator_launch(emulators[at], error);
    }
    for (size_t at = 0; ok && at < count; ++at) {
        struct emulator *const emulator = emulators[at];
        ok = monitor_connect(&emulator->monitor, &emulator->loop, &emulator->process,
                             emulator->port, error) &&
             describe(emulator, error) &&
             (options->prg == NULL || autostart(emulator, address, error));
    }
    for (size_t at = 0; ok && options->prg != NULL && at < count; ++at) {
        ok = await_stop(emulators[at], START_LIMIT, error);
    }
    for (size_t at = 0; !ok && at < count; ++at) {
        emulator_close(emulators[at]);
    }
    return ok;
}

bool emulator_open(struct emulator *emulator, const struct emulator_options *options,
                   uint16_t address, struct error *error)
{
    return emulators_open(&emulator, 1, options, address, error);
}

/* VICE keeps a true drive's last track in memory, until something such as a snapshot flushes it. */
static void flush_true_drive(struct emulator *emulator)
{
    struct error *const trouble = &emulator->options.disk->trouble;
    struct buffer file;
    struct error error;
    if (!emulator_read_snapshot(emulator, &file, &error) && trouble->status == STATUS_OK) {
        error_prefix(&error, "the true drive's last save may be lost: ");
        *trouble = error;
    }
    free(file.bytes);
}

void emulator_close(struct emulator *emulator)
{
    const bool keeps_saves = emulator->monitor.is_open && emulator->options.disk != NULL &&
                             emulator->options.disk->condition == DISK_READY;
    /* If VICE has failed, the caller has already been told. */
    if (keeps_saves && emulator->options.wants_true_drive && !emulator->monitor.is_broken &&
        !emulator->process.has_ended) {
        flush_true_drive(emulator);
    }
    process_close(&emulator->process);
    monitor_close(&emulator->monitor);
    if (emulator->port != 0) {
        loop_close_handle(&emulator->port_lock);
    }
    uv_loop_close(&emulator->loop);
    if (keeps_saves) {
        char *const path = emulator_file(emulator, EMULATOR_DISK_FILE);
        disk_import(emulator->options.disk, path);
        free(path);
    }
    free(emulator->first_stop.bytes);
    scratch_close(emulator->folder);
    vice_files_free(&emulator->files);
}
