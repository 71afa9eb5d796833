#include "target/vice/emulator.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/folder.h"
#include "target/roms.h"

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

#define DISK_FILE "disk.d64"
#define DRIVE_SETTINGS_FILE "drive.ini"

static void add_words(struct buffer *list, const char *const *words)
{
    for (; *words != NULL; ++words) {
        char *const copy = memory_printf("%s", *words);
        buffer_append(list, (const void *)&copy, sizeof copy);
    }
}

#define ADD_WORDS(list, ...) add_words(list, (const char *const[]){__VA_ARGS__, NULL})

char **emulator_words(const struct emulator_options *options, const struct vice_files *files,
                      const char *folder, const char *const *more)
{
    char *const disk_path = memory_printf("%s/" DISK_FILE, folder);
    char *const settings_path = memory_printf("%s/" DRIVE_SETTINGS_FILE, folder);
    const enum disk_condition condition = options->disk ? options->disk->condition : DISK_READY;
    struct buffer list = {0};
    /* VICE drops the words before -default, and looks for -console only among the first. */
    ADD_WORDS(&list, files->program, "-default");
    if (*more != NULL && strcmp(*more, "-console") == 0) {
        ADD_WORDS(&list, *more++);
    }
    /* -model resets the ROMs' paths. */
    ADD_WORDS(&list, "-model", options->model == MODEL_NTSC ? "ntsc" : "c64", "-kernal",
              files->repaired_kernal != NULL ? files->repaired_kernal : files->roms[ROM_KERNAL],
              "-basic", files->roms[ROM_BASIC], "-chargen", files->roms[ROM_CHARGEN],
              "+autostart-delay-random", "-autostartprgmode", "1");
    if (condition == DISK_NO_DRIVE) {
        ADD_WORDS(&list, "-drive8type", "0");
    } else if (options->wants_true_drive) {
        ADD_WORDS(&list, "-dos1541", files->roms[ROM_DRIVE], "-drive8type", "1541",
                  "-drive8truedrive");
    } else {
        ADD_WORDS(&list, "-drive8type", "0", "-addconfig", settings_path);
    }
    /* With no image at all, VICE would serve the current folder. One in drive 1 leaves 0 empty. */
    if (condition == DISK_READY || (condition == DISK_NO_DISK && !options->wants_true_drive)) {
        ADD_WORDS(&list, condition == DISK_READY ? "-8" : "-8d1", disk_path);
    }
    if (options->wants_speed) {
        ADD_WORDS(&list, "-reu", "-reusize", "128");
    }
    add_words(&list, more);
    free(settings_path);
    free(disk_path);
    buffer_append(&list, (const void *)&(char *){NULL}, sizeof(char *));
    return (char **)list.bytes;
}

static char *own_file(const struct emulator *emulator, const char *name)
{
    return memory_printf("%s/%s", emulator->folder, name);
}

/* Later VICEs have renamed -iecdevice8. VICE refuses an option that it lacks, but passes over a
 * setting. */
bool emulator_write_drive(const struct emulator_options *options, const char *folder,
                          struct error *error)
{
    static const char settings[] =
        "[C64SC]\nIECDevice8=1\nBusDevice8=1\n[C64]\nIECDevice8=1\nBusDevice8=1\n";
    char *const disk_path = memory_printf("%s/" DISK_FILE, folder);
    char *const settings_path = memory_printf("%s/" DRIVE_SETTINGS_FILE, folder);
    char *const state_folder = memory_printf("%s/vice", folder);
    const bool ok = folder_make(state_folder, error) &&
                    disk_export(options->disk, disk_path, error) &&
                    file_write(settings_path, settings, strlen(settings), error);
    free(state_folder);
    free(settings_path);
    free(disk_path);
    return ok;
}

static bool start_process(struct emulator *emulator, uint16_t port, struct error *error)
{
    char *const log_path = own_file(emulator, "output.txt");
    /* Not "-", for its output: that crashes VICE 3.9 and later when the output is a file. */
    char *const own_log_path = own_file(emulator, "vice.log");
    char *const address = memory_printf("ip4://127.0.0.1:%d", port);
    /* Each joystick's port gets the device that the monitor can drive. */
    static const char *const ports[] = {"-controlport1device", "-controlport2device"};
    const size_t first = emulator->options.joystick_port != 1;
    char **const words = emulator_words(
        &emulator->options, &emulator->files, emulator->folder,
        (const char *const[]){"-console", "-warp", "+sound", "-logfile", own_log_path, "-jamaction",
                              "1", "-binarymonitor", "-binarymonitoraddress", address, ports[first],
                              "37", emulator->options.has_joy2 ? ports[!first] : NULL, "37", NULL});
    /* VICE makes folders for its settings and caches, which are not to be left with the user. */
    char *const settings[] = {memory_printf("XDG_CONFIG_HOME=%s", emulator->folder),
                              memory_printf("XDG_CACHE_HOME=%s", emulator->folder),
                              memory_printf("XDG_STATE_HOME=%s", emulator->folder), NULL};
    const bool ok = emulator_write_drive(&emulator->options, emulator->folder, error) &&
                    process_start(&emulator->process, &emulator->loop, (const char *const *)words,
                                  (const char *const *)settings, log_path, error);
    for (char *const *setting = settings; *setting != NULL; ++setting) {
        free(*setting);
    }
    if (ok) {
        emulator->process.own_log_path = own_log_path;
    } else {
        free(own_log_path);
    }
    folder_free_list(words);
    free(address);
    free(log_path);
    return ok;
}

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

void emulator_jump(struct emulator *emulator, uint16_t address)
{
    enum {
        REGISTER_PC = 3
    };
    /* The main processor; one register; and that item's size, number and value. */
    const uint8_t body[] = {0, 1, 0, 3, REGISTER_PC, (uint8_t)address, (uint8_t)(address >> 8)};
    monitor_queue(&emulator->monitor, MONITOR_REGISTERS_SET, body, sizeof body, NULL);
}

static void add_stop(struct emulator *emulator, uint16_t address, struct buffer *reply)
{
    enum {
        ON_EXECUTE = 4
    };
    const uint8_t low = (uint8_t)address;
    const uint8_t high = (uint8_t)(address >> 8);
    const uint8_t body[] = {low, high, low, high, true, true, ON_EXECUTE, false};
    monitor_queue(&emulator->monitor, MONITOR_CHECKPOINT_SET, body, sizeof body, reply);
}

void emulator_add_stop(struct emulator *emulator, uint16_t address)
{
    add_stop(emulator, address, NULL);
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

bool emulator_save_snapshot(struct emulator *emulator, const char *path, struct error *error)
{
    if (strlen(path) > UINT8_MAX) {
        return FAIL(error, STATUS_NO_TOOL, "VICE cannot take a path as long as %s", path);
    }
    struct buffer body = {0};
    buffer_append(&body, (uint8_t[]){false, false, (uint8_t)strlen(path)}, 3);
    buffer_append(&body, path, strlen(path));
    monitor_queue(&emulator->monitor, MONITOR_SNAPSHOT, body.bytes, body.size, NULL);
    free(body.bytes);
    return monitor_flush(&emulator->monitor, error);
}

/* VICE's own temporary checkpoints set the machine going by themselves, so they will not do. */
bool emulator_run_to(struct emulator *emulator, uint16_t address, struct error *error)
{
    enum {
        NUMBER_SIZE = 4
    };
    struct buffer stop = {0};
    add_stop(emulator, address, &stop);
    const bool ok = emulator_run(emulator, error);
    if (ok && stop.size >= NUMBER_SIZE) {
        monitor_queue(&emulator->monitor, MONITOR_CHECKPOINT_DELETE, stop.bytes, NUMBER_SIZE, NULL);
    }
    free(stop.bytes);
    return ok;
}

static bool autostart(struct emulator *emulator, uint16_t address, struct error *error)
{
    char *const path = own_file(emulator, "game.prg");
    const struct buffer *const prg = emulator->options.prg;
    bool ok = strlen(path) <= UINT8_MAX ||
              FAIL(error, STATUS_NO_TOOL, "VICE cannot take a path as long as %s", path);
    ok = ok && file_write(path, prg->bytes, prg->size, error);
    if (ok) {
        struct buffer body = {0};
        buffer_append(&body, (uint8_t[]){true, 0, 0, (uint8_t)strlen(path)}, 4);
        buffer_append(&body, path, strlen(path));
        emulator->sticks = UINT16_MAX;
        emulator_set_joystick(emulator, emulator->options.first_joy);
        emulator_add_stop(emulator, address);
        monitor_queue(&emulator->monitor, MONITOR_AUTOSTART, body.bytes, body.size, NULL);
        free(body.bytes);
    }
    free(path);
    return ok && await_stop(emulator, START_LIMIT, error);
}

static bool find_files(struct emulator *emulator, struct error *error)
{
    const struct emulator_options *const options = &emulator->options;
    emulator->files.program = vice_find_program(options->program, options->wants_speed, error);
    return emulator->files.program != NULL &&
           vice_find_roms(&emulator->files, options->roms, error) &&
           (!options->wants_true_drive || emulator->files.roms[ROM_DRIVE] != NULL ||
            FAIL(error, STATUS_NO_TOOL,
                 "a true drive needs a 1541's ROM, named dos1541, beside %s or in DRIVES",
                 emulator->files.roms[ROM_KERNAL]));
}

bool emulator_open(struct emulator *emulator, const struct emulator_options *options,
                   uint16_t address, struct error *error)
{
    *emulator = (struct emulator){.options = *options};
    uv_loop_init(&emulator->loop);
    const uint16_t port = monitor_free_port(&emulator->loop);
    const bool ok =
        find_files(emulator, error) &&
        (port != 0 || FAIL(error, STATUS_NO_TOOL, "no loopback port is free for VICE's monitor")) &&
        (emulator->folder = scratch_open(error)) != NULL &&
        roms_write_kernal(&emulator->files, emulator->folder, error) &&
        start_process(emulator, port, error) &&
        monitor_connect(&emulator->monitor, &emulator->loop, &emulator->process, port, error) &&
        describe(emulator, error) && (options->prg == NULL || autostart(emulator, address, error));
    if (!ok) {
        emulator_close(emulator);
    }
    return ok;
}

/* VICE keeps a true drive's last track in memory, until something such as a snapshot flushes it. */
static void flush_true_drive(struct emulator *emulator)
{
    struct error *const trouble = &emulator->options.disk->trouble;
    char *const path = own_file(emulator, "flush.vsf");
    struct error error;
    if (!emulator_save_snapshot(emulator, path, &error) && trouble->status == STATUS_OK) {
        error_prefix(&error, "the true drive's last save may be lost: ");
        *trouble = error;
    }
    free(path);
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
    uv_loop_close(&emulator->loop);
    if (keeps_saves) {
        char *const path = own_file(emulator, DISK_FILE);
        disk_import(emulator->options.disk, path);
        free(path);
    }
    scratch_close(emulator->folder);
    vice_files_free(&emulator->files);
}
