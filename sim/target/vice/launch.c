/* VICE's command line, and the files that it is started with. */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/folder.h"
#include "target/roms.h"
#include "target/vice/emulator.h"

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
    char *const disk_path = memory_printf("%s/" EMULATOR_DISK_FILE, folder);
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
    if (options->expansion_size != 0) {
        char kilobytes[24];
        snprintf(kilobytes, sizeof kilobytes, "%zu", options->expansion_size >> 10);
        ADD_WORDS(&list, "-reu", "-reusize", kilobytes);
    }
    /* VICE allows three seconds for Commodore's test of the RAM, which the free ROMs leave out. */
    if (options->wants_speed && files->has_free_roms) {
        ADD_WORDS(&list, "-autostart-delay", "1");
    }
    add_words(&list, more);
    free(settings_path);
    free(disk_path);
    buffer_append(&list, (const void *)&(char *){NULL}, sizeof(char *));
    return (char **)list.bytes;
}

char *emulator_file(const struct emulator *emulator, const char *name)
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
    char *const disk_path = memory_printf("%s/" EMULATOR_DISK_FILE, folder);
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

static bool start_process(struct emulator *emulator, struct error *error)
{
    char *const log_path = emulator_file(emulator, "output.txt");
    /* Not "-", for its output: that crashes VICE 3.9 and later when the output is a file. */
    char *const own_log_path = emulator_file(emulator, "vice.log");
    char *const address = memory_printf("ip4://127.0.0.1:%d", emulator->port);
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

bool emulator_launch(struct emulator *emulator, struct error *error)
{
    return find_files(emulator, error) &&
           (emulator->port != 0 ||
            FAIL(error, STATUS_NO_TOOL, "no loopback port is free for VICE's monitor")) &&
           (emulator->folder = scratch_open(error)) != NULL &&
           roms_write_kernal(&emulator->files, emulator->folder, error) &&
           start_process(emulator, error);
}
