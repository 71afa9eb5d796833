#include "app/window/runner.h"

#include <stdlib.h>
#include <string.h>

#include "app/window/options.h"
#include "app/window/rendering.h"
#include "app/window/typed_lines.h"
#include "base/file.h"

#define ALL_SENT UINT64_MAX

/* One to a process. */
static struct {
    const struct runner_job *job;
    struct buffer answers;
    struct disk saves;
    struct disk first_disk; /* of a program that is no game: its own, and its saves */
    struct script timeline;
    uint64_t unsent;           /* the first frame of the timeline that the window lacks */
    uint64_t first_divergence; /* that the window has been told of */
    struct machines machines;  /* closed when they are on no frame of the timeline */
    struct script_step step;   /* that they are playing */
    size_t place;              /* of a step of the timeline that they have played lately */
    uint64_t frames_before;    /* that step */
} runner = {.unsent = ALL_SENT, .first_divergence = NO_FRAME};

static void send_answers(void)
{
    channel_write(message_of(&runner.answers));
    runner.answers.size = 0;
}

static void send_last(enum packet_kind kind, const void *body, size_t size)
{
    packet_put_steps(&runner.answers, &runner.timeline, runner.unsent);
    runner.unsent = ALL_SENT;
    packet_put(&runner.answers, kind, runner.machines.playback.frame, body, size);
    send_answers();
}

/* Frees the body. */
static void send_now(enum packet_kind kind, struct buffer body)
{
    packet_put(&runner.answers, kind, runner.machines.playback.frame, body.bytes, body.size);
    send_answers();
    free(body.bytes);
}

/* Adds the frame that was just played, or tried, if the timeline lacks it. */
static void record_frame(void)
{
    const uint64_t frame = runner.machines.playback.frame;
    if (frame > runner.timeline.frames) {
        script_append(&runner.timeline, &runner.machines.input, 1);
        runner.unsent = frame < runner.unsent ? frame : runner.unsent;
    }
}

void runner_fail(const struct error *error)
{
    send_last(PACKET_FAILURE, error, sizeof *error);
    _Exit(EXIT_FAILURE);
}

void runner_begin(void)
{
    struct error error;
    if (!channel_attach(&error)) {
        exit(STATUS_BAD_INPUT);
    }
    /* What a game prints for its author must not be lost with the process. */
    setvbuf(stdout, NULL, _IONBF, 0);
}

static void send_rendered(void)
{
    struct buffer body = {0};
    render_frame(&runner.machines, &body);
    send_now(PACKET_RENDERED, body);
}

static void note_divergence(void)
{
    const struct divergence *const divergence = &runner.machines.comparer.divergence;
    if (divergence->kind != DIVERGENCE_NONE && divergence->frame < runner.first_divergence) {
        runner.first_divergence = divergence->frame;
        packet_put(&runner.answers, PACKET_DIVERGENCE, divergence->frame, divergence,
                   sizeof *divergence);
    }
}

/* The state that broke a rule is what the game's author will want to see. */
static _Noreturn void stop_at_fault(struct error *error)
{
    struct machines *const machines = &runner.machines;
    const struct playback *const playback = &machines->playback;
    if (machines->other != NULL && playback->failer == machines->type) {
        machines->comparer.frame = playback->frame;
        comparer_fail(&machines->comparer, machines->type, error);
        note_divergence();
    }
    if (machines_are_on(machines)) {
        send_rendered();
    }
    playback_explain(&machines->options, playback->failer, playback->frame, error);
    runner_fail(error);
}

static void power_on(const struct input_plan *plan, bool has_other)
{
    struct error error;
    if (!machines_power_on(&runner.machines, plan, has_other, &error)) {
        playback_explain(&runner.machines.options, runner.machines.playback.failer, 0, &error);
        runner_fail(&error);
    }
    note_divergence();
}

static void give_step(struct script_step step)
{
    static const struct script script = {&runner.step, .count = 1};
    runner.step = step;
    playback_continue(&runner.machines.playback, &(struct input_plan){.script = &script});
}

/* What is left of the timeline's step that has the machines' next frame, up to `last`. */
static struct script_step next_step(uint64_t last)
{
    const struct script_step *const steps = runner.timeline.steps;
    const uint64_t frame = runner.machines.playback.frame;
    while (runner.frames_before > frame) {
        runner.frames_before -= steps[--runner.place].frames;
    }
    while (runner.frames_before + steps[runner.place].frames <= frame) {
        runner.frames_before += steps[runner.place++].frames;
    }
    struct script_step step = steps[runner.place];
    const uint64_t end = runner.frames_before + step.frames;
    step.frames = (end < last ? end : last) - frame;
    if (frame > runner.frames_before) {
        step.input.key_count = 0;
        step.input.recorded = NULL;
    }
    return step;
}

static void go_to(uint64_t frame)
{
    struct machines *const machines = &runner.machines;
    struct error error;
    frame = frame < runner.timeline.frames ? frame : runner.timeline.frames;
    if (!machines_are_on(machines) || !machines_approach(machines, frame, &error)) {
        power_on(&(struct input_plan){.script = &runner.timeline}, true);
    }
    while (machines->playback.frame < frame) {
        give_step(next_step(frame));
        while (machines_next(machines, &error)) {
            note_divergence();
        }
        if (machines->playback.failed) {
            stop_at_fault(&error);
        }
    }
}

/* For a timeline that is about to change from this frame on. */
static void forget_from(uint64_t frame)
{
    checkpoints_drop_from(&runner.machines.checkpoints, frame);
    runner.first_divergence = runner.first_divergence < frame ? runner.first_divergence : NO_FRAME;
    runner.place = 0;
    runner.frames_before = 0;
}

static void play_live(uint64_t frame, struct message frame_input)
{
    struct script_step step = {.frames = 1};
    struct error error;
    message_take(&frame_input, &step.input, sizeof step.input);
    go_to(frame - 1);
    forget_from(frame);
    script_truncate(&runner.timeline, frame - 1);
    give_step(step);
    bool has_used_disk = false;
    const bool ok = machines_next_on_disk(&runner.machines, &runner.saves, &has_used_disk, &error);
    record_frame();
    struct error *const trouble = &runner.saves.trouble;
    if (trouble->status != STATUS_OK && has_used_disk) {
        packet_put(&runner.answers, PACKET_STORAGE_ERROR, frame, trouble, sizeof *trouble);
        /* A place that could not be opened is no better the next time. */
        trouble->status = runner.saves.path != NULL ? STATUS_OK : trouble->status;
    }
    if (!ok) {
        stop_at_fault(&error);
    }
    note_divergence();
}

static void record_input(void)
{
    struct input_stream *const stream = &runner.machines.playback.stream;
    struct error error;
    while (machines_next(&runner.machines, &error)) {
        record_frame();
    }
    if (runner.machines.playback.failed) {
        record_frame();
        /* The rest is still wanted once the game is fixed. Only typing needs a game to pace it. */
        while (stream->game->prompt == NULL && input_next(stream) != NULL) {
            script_append(&runner.timeline, &stream->step.input, 1);
        }
        stop_at_fault(&error);
    }
}

static void resolve(struct input_plan plan, uint64_t min_frames)
{
    static const struct script nothing;
    struct playback *const playback = &runner.machines.playback;
    struct script given = runner.timeline;
    struct error error;
    forget_from(0);
    runner.timeline = (struct script){0};
    plan.script = given.count > 0 ? &given : plan.script;
    if ((plan.frames != 0 || plan.script == NULL ? plan.frames : plan.script->frames) >
        PLAY_MAX_FRAMES) {
        error_set(&error, STATUS_BAD_INPUT, "the window takes %d frames of input at most",
                  PLAY_MAX_FRAMES);
        runner_fail(&error);
    }
    power_on(&plan, false);
    record_input();
    if (playback->frame < min_frames) {
        plan = (struct input_plan){&nothing, 0, min_frames - playback->frame};
        playback_continue(playback, &plan);
        record_input();
    }
    script_free(&given);
}

static void merge_keys(const char *module, uint64_t frames)
{
    struct target_options options = runner.machines.options;
    struct game other = {0};
    struct error error;
    machines_close(&runner.machines);
    if (*module != '\0') {
        options.game = &other;
        if (!game_open(&other, module, NULL, &error)) {
            runner_fail(&error);
        }
    }
    merge_typed_lines(&runner.timeline, frames, &options);
    runner.unsent = 1;
    game_close(&other);
}

/* The module and the files that lie beside it, with the game's present data as its default. */
static bool copy_files(const struct game *game, const char *module, struct error *error)
{
    static const char *const extensions[] = {MODULE_EXTENSION, TRACED_EXTENSION, ".prg", ".lbl",
                                             ".dbg",           ".cc65",          ".bin"};
    char *const data = path_with_extension(module, ".dat");
    bool ok = file_write(data, game->data_image, game->data.size, error);
    for (size_t at = 0; ok && at < COUNT_OF(extensions); ++at) {
        char *const from = game_file(game, extensions[at]);
        char *const to = path_with_extension(module, extensions[at]);
        ok = (at > 0 && !file_exists(from)) || file_copy(from, to, error);
        free(to);
        free(from);
    }
    free(data);
    return ok;
}

/* The user's own files may be changed or gone by the time that a runner needs them again. */
static void copy_game(struct game *game, const char *folder)
{
    const bool has_data_file = game->has_data_file;
    char *const module = memory_printf("%s/%s" MODULE_EXTENSION, folder, game->name);
    const struct buffer *const named = &game->packing.files;
    struct error error;
    packet_put(&runner.answers, PACKET_DATA_FILES, 0, named->bytes, named->size);
    if (!copy_files(game, module, &error)) {
        runner_fail(&error);
    }
    game_close(game);
    if (!game_open(game, module, NULL, &error)) {
        runner_fail(&error);
    }
    game->has_data_file = has_data_file;
    free(module);
}

static void send_description(const char *folder)
{
    const struct script *const given = runner.job->plan->script;
    if (runner.machines.options.game != NULL) {
        copy_game(runner.machines.options.game, folder);
    }
    /* A reload is refused here if its PRG is missing, or is still that of the last build. */
    if (runner.machines.type != &host_target) {
        go_to(0);
    }
    struct buffer body = {0};
    describe_subject(&runner.machines, &body);
    struct description *const description = (void *)body.bytes;
    snprintf(description->origin, ORIGIN_SIZE, "%s", runner.job->origin);
    snprintf(description->given_origin, ORIGIN_SIZE, "%s",
             given != NULL && given->origin != NULL ? given->origin : "");
    send_now(PACKET_DESCRIPTION, body);
}

static void send_blame(struct message request)
{
    struct divergence divergence;
    struct buffer body = {0};
    message_take(&request, &divergence, sizeof divergence);
    machines_close(&runner.machines);
    describe_blame(&runner.machines, &divergence, &runner.timeline, &body);
    send_now(PACKET_BLAME, body);
}

static void take_steps(const struct packet *packet)
{
    struct error error;
    const uint64_t kept = packet->frame - 1;
    if (runner.machines.playback.frame > kept &&
        !machines_approach(&runner.machines, kept, &error)) {
        machines_close(&runner.machines);
    }
    forget_from(packet->frame);
    packet_apply_steps(packet, &runner.timeline);
}

static void handle_request(struct packet packet)
{
    const char *const path = (const char *)packet.body.bytes;
    switch (packet.kind) {
    case PACKET_STEPS:
        take_steps(&packet);
        break;
    case PACKET_COPY:
        send_description(path);
        break;
    case PACKET_OWN_DATA:
        runner.machines.options.game->has_data_file = true;
        break;
    case PACKET_BLAME:
        send_blame(packet.body);
        break;
    case PACKET_MERGE:
        merge_keys(path, packet.frame);
        break;
    case PACKET_RESOLVE:
        resolve(*runner.job->plan, packet.frame);
        break;
    case PACKET_PLAY:
        play_live(packet.frame, packet.body);
        break;
    default:
        go_to(packet.frame);
        send_rendered();
    }
}

static void open_saves(const char *place)
{
    struct error error = {STATUS_BAD_INPUT,
                          .message = "there is no data folder for saves: give --disk"};
    if (*place == '\0' || !disk_open(&runner.saves, place, &error)) {
        runner.saves = (struct disk){.condition = DISK_NO_DISK, .trouble = error};
    }
}

void runner_serve(const struct runner_job *job)
{
    runner.job = job;
    runner.machines.options = *job->options;
    runner.machines.type = job->type;
    runner.machines.are_compared = job->is_compared;
    open_saves(job->saves);
    if (job->options->game == NULL) {
        runner.machines.options.picture_interval = 1;
        disk_add_all_files(&runner.saves, &runner.saves.trouble);
        disk_copy(&runner.first_disk, job->options->disk);
        disk_save_changed_files(&runner.first_disk, &(struct buffer){0}, &runner.saves.image);
        runner.machines.options.disk = &runner.first_disk;
    }
    struct buffer batch = {0};
    while (channel_read(&batch)) {
        for (struct message requests = message_of(&batch); requests.size > 0;) {
            handle_request(packet_take(&requests));
        }
        send_last(PACKET_DONE, NULL, 0);
    }
    free(batch.bytes);
    machines_close(&runner.machines);
}
