/* The host target: the game's module, run in this process. One at a time for each game. */
#include <stdlib.h>
#include <string.h>

#include "base/guard.h"
#include "base/text.h"
#include "hardware/vcs/tia.h"
#include "hardware/video/video.h"
#include "target/target.h"

struct host {
    struct target target;
    const struct game *game;
    const struct module *module;
    enum model model;
    uint8_t *state;
    struct snapshot snapshot;
    struct disk fresh_disk;
};

/* As the C64's drive.c, the two of these leave out and put in a file's load address. */
static uint8_t read_file(void *disk, const char *name, uint8_t *bytes, uint16_t *size, char *reply)
{
    const struct buffer *file = NULL;
    const enum drive_outcome outcome = disk_read(disk, name, &file, reply);
    *size = 0;
    if (outcome == DRIVE_OK && file->size > 2) {
        *size = (uint16_t)(file->size - 2 < DRIVE_MAX_SIZE ? file->size - 2 : DRIVE_MAX_SIZE);
        memcpy(bytes, file->bytes + 2, *size);
    }
    return (uint8_t)outcome;
}

static uint8_t write_file(void *disk, const char *name, const uint8_t *bytes, uint16_t size,
                          char *reply)
{
    uint8_t file[2 + DRIVE_MAX_SIZE] = {DRIVE_LOAD_ADDRESS % 256, DRIVE_LOAD_ADDRESS / 256};
    memcpy(file + 2, bytes, size);
    return (uint8_t)disk_write(disk, name, file, 2U + size, reply);
}

static bool finish_call(const char *fault, struct error *error)
{
    guard_leave();
    return fault == NULL ||
           FAULT(error, (struct fault){FAULT_BROKEN_RULE, .site = text_hash(fault)}, "stops: %s",
                 fault);
}

static bool power_on(const struct target_options *options, const struct module_drive *drive,
                     struct error *error)
{
    guard_arm();
    if (GUARD_SETJMP() != 0) {
        return guard_explain(error);
    }
    guard_enter();
    const uint8_t *const grading = options->grading != NULL ? options->grading->bytes : NULL;
    return finish_call(options->game->module->power_on(options->model == MODEL_NTSC, options->draws,
                                                       grading, drive),
                       error);
}

static struct target *host_open(const struct target_options *options, struct error *error)
{
    struct game *const game = options->game;
    if (!game_restart(game, error)) {
        return NULL;
    }
    struct host *const host = memory_new(1, sizeof *host);
    *host = (struct host){.target = {&host_target, .description = "the native build"},
                          .game = game,
                          .module = game->module,
                          .model = options->model,
                          .state = memory_new(game->state.size, 1)};
    const struct module_drive drive = {options->disk != NULL ? options->disk : &host->fresh_disk,
                                       read_file, write_file};
    if (!power_on(options, &drive, error)) {
        target_close(&host->target);
        return NULL;
    }
    host->snapshot = game->module->c64 != NULL
                         ? (struct snapshot){.state = host->state, .c64 = *game->module->c64}
                         : (struct snapshot){.state = host->state, .vcs = *game->module->vcs};
    host->snapshot.c64.has_bitmap = game->module->has_bitmap;
    return &host->target;
}

uint64_t host_hold(struct target *host, const struct game_input *frame_input, uint64_t frames,
                   struct error *error)
{
    static uint64_t played; /* where a crash cannot lose it */
    if (GUARD_SETJMP() != 0) {
        guard_explain(error);
        return played;
    }
    const char *(*const frame)(const struct game_input *) = ((struct host *)host)->module->frame;
    const char *fault = NULL;
    for (played = 0; played < frames; ++played) {
        guard_enter();
        fault = frame(frame_input);
        if (fault != NULL) {
            break;
        }
    }
    finish_call(fault, error);
    return played;
}

static bool host_step(struct target *target, const struct game_input *frame_input,
                      struct error *error)
{
    return host_hold(target, frame_input, 1, error) == 1;
}

static const struct snapshot *host_read(struct target *target, struct error *error)
{
    (void)error;
    struct host *const host = (struct host *)target;
    layout_to_image(&host->game->state, host->module->game->state, host->state);
    return &host->snapshot;
}

static bool host_picture(struct target *target, struct picture *picture, struct error *error)
{
    const struct host *const host = (const struct host *)target;
    if (host->module->vcs != NULL) {
        tia_render(&host->snapshot.vcs, picture);
        return true;
    }
    return video_render(&host->snapshot.c64, host->model, picture, error);
}

static bool host_grade(struct target *target, struct grade *grade, struct error *error)
{
    const struct host *const host = (const struct host *)target;
    *grade = (struct grade){0};
    for (; *host->module->grade_result == 0; ++grade->frames) {
        if (!host_step(target, NULL, error)) {
            return false;
        }
    }
    struct verdict_values verdict;
    if (!game_verdict_values(host->game, host_read(target, error)->state, &verdict, error)) {
        return false;
    }
    for (size_t at = 0; at < verdict.count; ++at) {
        grade->values[at] = (int32_t)(uint32_t)verdict.values[at];
    }
    grade->result = *host->module->grade_result;
    grade->border = host->snapshot.c64.vic[VIC_BORDER];
    return true;
}

static void host_close(struct target *target)
{
    free(((struct host *)target)->state);
    disk_close(&((struct host *)target)->fresh_disk);
    free(target);
}

const struct target_type host_target = {.name = "host",
                                        .subjects = SUBJECT_GAMES,
                                        .open = host_open,
                                        .step = host_step,
                                        .read = host_read,
                                        .close = host_close,
                                        .picture = host_picture,
                                        .grade = host_grade};
