/* The host target: the game's module, run in this process. One at a time for each game. */
#include <stdlib.h>
#include <string.h>

#include "base/guard.h"
#include "base/statics.h"
#include "base/text.h"
#include "hardware/vcs/tia.h"
#include "hardware/video/video.h"
#include "target/host_replay.h"
#include "target/shown_memory.h"
#include "target/target.h"
#include "target/tracer.h"

struct host {
    struct target target;
    struct target_options options;
    const struct game *game;
    const struct module *module;
    uint8_t *state;
    struct snapshot snapshot;
    struct disk *disk;
    struct disk fresh_disk;
    bool has_saved;
    uint64_t frame; /* that is being played, or else the last one */
    struct input_log log;
};

/* As the C64's drive.c, the two of these leave out and put in a file's load address. */
static uint8_t read_file(void *host, const char *name, uint8_t *bytes, uint16_t *size, char *reply)
{
    const struct buffer *file = NULL;
    const enum drive_outcome outcome = disk_read(((struct host *)host)->disk, name, &file, reply);
    *size = 0;
    if (outcome == DRIVE_OK && file->size > 2) {
        *size = (uint16_t)(file->size - 2 < DRIVE_MAX_SIZE ? file->size - 2 : DRIVE_MAX_SIZE);
        memcpy(bytes, file->bytes + 2, *size);
    }
    return (uint8_t)outcome;
}

static uint8_t write_file(void *host, const char *name, const uint8_t *bytes, uint16_t size,
                          char *reply)
{
    uint8_t file[2 + DRIVE_MAX_SIZE] = {DRIVE_LOAD_ADDRESS % 256, DRIVE_LOAD_ADDRESS / 256};
    memcpy(file + 2, bytes, size);
    ((struct host *)host)->has_saved = true;
    return (uint8_t)disk_write(((struct host *)host)->disk, name, file, 2U + size, reply);
}

static bool finish_call(const char *fault, struct error *error)
{
    guard_leave();
    return fault == NULL ||
           FAULT(error, (struct fault){FAULT_BROKEN_RULE, .site = text_hash(fault)}, "stops: %s",
                 fault);
}

/* Whether its input is logged, so that the traced module can play it again. */
static bool is_replayable(const struct host *host)
{
    return host->options.tracer == NULL && !host->options.skips_draws &&
           host->options.grading == NULL;
}

/* After the guard has stopped the game. A replay may show that it failed on an earlier frame. */
static bool explain_stop(struct host *host, struct error *error)
{
    guard_explain(error);
    if (host->module->clean_up != NULL) {
        host->module->clean_up();
    }
    const enum fault_kind kind = error->fault.kind;
    if (host->options.tracer != NULL) {
        tracer_locate(host->options.tracer, error);
    } else if (is_replayable(host) && (kind == FAULT_DRAW_CHANGES_STATE || kind == FAULT_CRASH ||
                                       kind == FAULT_POINTER_OVERRUN)) {
        host_replay_to_fault(&host->options, &host->log, kind, &host->frame, error);
    }
    return false;
}

bool host_check_pointers(struct target *target, uint64_t *frame, struct error *error)
{
    struct host *const host = (struct host *)target;
    return !host->module->game->has_redzones || !is_replayable(host) ||
           !host_replay_to_fault(&host->options, &host->log, FAULT_POINTER_OVERRUN, frame, error);
}

/* False if the guard stopped it. It has a frame of its own, since that jump may spoil its locals.
 */
__attribute__((noinline)) static bool power_on_guarded(struct host *host, const char **fault)
{
    if (GUARD_SETJMP() != 0) {
        return false;
    }
    const struct target_options *const options = &host->options;
    const enum draw_mode draws = options->skips_draws ? DRAW_SKIPPED
                                 : options->draws     ? DRAW_SEEN
                                                      : DRAW_UNSEEN;
    const uint8_t *const grading = options->grading != NULL ? options->grading->bytes : NULL;
    guard_enter();
    *fault = host->module->power_on(options->model == MODEL_NTSC, draws, grading,
                                    &(struct module_drive){host, read_file, write_file});
    if (*fault == NULL && host->module->check_redzones != NULL) {
        host->module->check_redzones();
    }
    return true;
}

static bool power_on(struct host *host, struct error *error)
{
    const char *fault = NULL;
    guard_arm();
    return power_on_guarded(host, &fault) ? finish_call(fault, error) : explain_stop(host, error);
}

static struct target *host_open(const struct target_options *options, struct error *error)
{
    struct game *const game = options->game;
    if (!game_restart(game, options->tracer != NULL, error)) {
        return NULL;
    }
    if (options->tracer != NULL) {
        tracer_attach(options->tracer, game);
    }
    struct host *const host = memory_new(1, sizeof *host);
    *host = (struct host){.target = {&host_target, .description = "the native build"},
                          .options = *options,
                          .game = game,
                          .module = game->module,
                          .state = memory_new(game->state.size, 1),
                          .disk = options->disk != NULL ? options->disk : &host->fresh_disk};
    if (!power_on(host, error)) {
        target_close(&host->target);
        return NULL;
    }
    host->snapshot = game->module->c64 != NULL
                         ? (struct snapshot){.state = host->state, .c64 = *game->module->c64}
                         : (struct snapshot){.state = host->state, .vcs = *game->module->vcs};
    host->snapshot.c64.has_bitmap = game->module->has_bitmap;
    return &host->target;
}

/* Likewise. */
__attribute__((noinline)) static bool play_guarded(struct host *host,
                                                   const struct game_input *frame_input,
                                                   uint64_t frames, const char **fault)
{
    if (GUARD_SETJMP() != 0) {
        return false;
    }
    const struct module *const module = host->module;
    const bool logs = frame_input != NULL && is_replayable(host);
    for (bool is_held = false; frames > 0; --frames) {
        ++host->frame;
        guard_enter();
        *fault = module->frame(frame_input);
        if (*fault != NULL) {
            return true;
        }
        if (is_held && *module->served == NULL) {
            ++host->log.held_frames;
        } else if (logs) {
            input_log_add(&host->log, frame_input, *module->served);
            is_held = frame_input->key_count == 0;
        }
    }
    if (module->check_redzones != NULL) {
        module->check_redzones();
    }
    return true;
}

uint64_t host_hold(struct target *target, const struct game_input *frame_input, uint64_t frames,
                   struct error *error)
{
    struct host *const host = (struct host *)target;
    const uint64_t first = host->frame;
    const char *fault = NULL;
    if (!play_guarded(host, frame_input, frames, &fault)) {
        if (frame_input != NULL && is_replayable(host)) {
            input_log_add(&host->log, frame_input, *host->module->served);
        }
        explain_stop(host, error);
    } else if (finish_call(fault, error)) {
        return frames;
    }
    return host->frame > first ? host->frame - first - 1 : 0;
}

bool host_has_saved(const struct target *host)
{
    return ((const struct host *)host)->has_saved;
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
    return video_render(&host->snapshot.c64, host->options.model, picture, error);
}

static bool check_shown_memory(struct host *host, struct error *error)
{
    if (!host->options.draws || host->game->module->machine != MACHINE_C64 ||
        !may_show_foreign_memory(&host->snapshot.c64)) {
        return true;
    }
    struct picture *const picture = memory_new(1, sizeof *picture);
    const bool ok = host_picture(&host->target, picture, error);
    free(picture);
    return ok;
}

static bool host_step(struct target *target, const struct game_input *frame_input,
                      struct error *error)
{
    return host_hold(target, frame_input, 1, error) == 1 &&
           check_shown_memory((struct host *)target, error);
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

static void host_save(const struct target *target, struct buffer *to)
{
    const struct statics statics = statics_find(((const struct host *)target)->module);
    statics_save(&statics, to);
}

static void host_restore(struct target *target, struct message *from)
{
    const struct statics statics = statics_find(((const struct host *)target)->module);
    statics_restore(&statics, from);
}

static void host_close(struct target *target)
{
    free(((struct host *)target)->state);
    free(((struct host *)target)->log.route.bytes);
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
                                        .grade = host_grade,
                                        .save = host_save,
                                        .restore = host_restore};
