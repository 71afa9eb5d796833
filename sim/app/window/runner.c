#include "app/window/runner.h"

#include <stdlib.h>
#include <string.h>

#include <uv.h>

#include "app/window/options.h"
#include "app/window/protocol.h"
#include "app/window/typed_lines.h"
#include "base/file.h"
#include "base/guard.h"

#define MAX_MODULE_SIZE (256 << 20)
#define ALL_SENT UINT64_MAX

/* One to a process. */
static struct {
    struct buffer answers;
    struct target_options options;
    struct disk saves;
    struct script timeline;
    struct game_input input;  /* the last from the window */
    uint64_t unsent;          /* the first frame of the timeline that the window lacks */
    struct playback playback; /* closed when it is on no frame of the timeline */
} runner = {.unsent = ALL_SENT};

static void send_answers(void)
{
    channel_write(message_of(&runner.answers));
    runner.answers.size = 0;
}

static void send_last(enum packet_kind kind, const void *body, size_t size)
{
    packet_put_steps(&runner.answers, &runner.timeline, runner.unsent);
    runner.unsent = ALL_SENT;
    packet_put(&runner.answers, kind, runner.playback.frame, body, size);
    send_answers();
}

/* Adds the frame that was just played, or tried, if the timeline lacks it. */
static void record_frame(void)
{
    const struct playback *const playback = &runner.playback;
    if (playback->frame > runner.timeline.frames) {
        struct game_input played = *playback->input;
        played.recorded = runner.options.game->module->served();
        script_append(&runner.timeline, &played, 1);
        runner.unsent = playback->frame < runner.unsent ? playback->frame : runner.unsent;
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

/* The game's own expressions may crash as its rules may. */
static bool evaluate_derived(struct rendered_frame *rendered, struct error *error)
{
    const struct module_game *const game = runner.options.game->module->game;
    if (GUARD_SETJMP() != 0) {
        return guard_explain(error);
    }
    guard_enter();
    rendered->prompt = game->prompt != NULL ? (enum prompt)game->prompt() : PROMPT_LINE;
    game->derive(rendered->derived);
    guard_leave();
    return true;
}

static void send_rendered(void)
{
    const struct game *const game = runner.options.game;
    const size_t size =
        sizeof(struct rendered_frame) + game->derived_count * sizeof(int64_t) + game->state.size;
    struct rendered_frame *const rendered = memory_new(1, size);
    struct error error;
    const struct snapshot *const snapshot = host_target.read(runner.playback.host, &error);
    rendered->frame = runner.playback.frame;
    memcpy(rendered->derived + game->derived_count, snapshot->state, game->state.size);
    sound_frame_read(&rendered->sound, game, snapshot);
    if (evaluate_derived(rendered, &error) &&
        host_target.picture(runner.playback.host, &rendered->picture, &error)) {
        memcpy(rendered->palette, rendered->picture.palette,
               rendered->picture.colour_count * sizeof *rendered->palette);
    } else {
        playback_explain(&runner.options, &host_target, rendered->frame, &error);
        snprintf(rendered->problem, sizeof rendered->problem, "%.255s", error.message);
    }
    packet_put(&runner.answers, PACKET_RENDERED, rendered->frame, rendered, size);
    send_answers();
    free(rendered);
}

/* The state that broke a rule is what the game's author will want to see. */
static _Noreturn void stop_at_fault(struct error *error)
{
    send_rendered();
    playback_explain(&runner.options, &host_target, runner.playback.frame, error);
    runner_fail(error);
}

static void power_on(const struct input_plan *plan)
{
    struct error error;
    playback_close(&runner.playback);
    if (!playback_open(&runner.playback, &runner.options, plan, false, &error)) {
        runner_fail(&error);
    }
}

/* Live play does not advance the input stream, but it ends on the timeline's last frame. */
static void go_to(uint64_t frame)
{
    if (runner.playback.host == NULL || frame < runner.playback.frame) {
        power_on(&(struct input_plan){.script = &runner.timeline});
    }
    struct error error;
    while (runner.playback.frame < frame && playback_next(&runner.playback, &error)) {
    }
    if (runner.playback.failed) {
        stop_at_fault(&error);
    }
}

static void swap_disks(void)
{
    const struct disk other = runner.playback.disk;
    runner.playback.disk = runner.saves;
    runner.saves = other;
}

static void play_live(uint64_t frame, const struct game_input *frame_input)
{
    struct playback *const playback = &runner.playback;
    struct error error;
    go_to(frame - 1);
    script_truncate(&runner.timeline, frame - 1);
    playback->frame = frame;
    playback->input = frame_input;
    swap_disks();
    const bool ok = host_target.step(playback->host, frame_input, &error);
    swap_disks();
    record_frame();
    struct error *const trouble = &runner.saves.trouble;
    if (trouble->status != STATUS_OK && runner.options.game->module->served() != NULL) {
        packet_put(&runner.answers, PACKET_STORAGE_ERROR, frame, trouble, sizeof *trouble);
        /* A place that could not be opened is no better the next time. */
        trouble->status = runner.saves.path != NULL ? STATUS_OK : trouble->status;
    }
    if (!ok) {
        stop_at_fault(&error);
    }
}

static void record_input(void)
{
    struct input_stream *const stream = &runner.playback.stream;
    struct error error;
    while (playback_next(&runner.playback, &error)) {
        record_frame();
    }
    if (runner.playback.failed) {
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
    struct script given = runner.timeline;
    struct error error;
    runner.timeline = (struct script){0};
    plan.script = given.count > 0 ? &given : plan.script;
    if ((plan.frames != 0 || plan.script == NULL ? plan.frames : plan.script->frames) >
        PLAY_MAX_FRAMES) {
        error_set(&error, STATUS_BAD_INPUT, "the window takes %d frames of input at most",
                  PLAY_MAX_FRAMES);
        runner_fail(&error);
    }
    power_on(&plan);
    record_input();
    if (runner.playback.frame < min_frames) {
        plan = (struct input_plan){&nothing, 0, min_frames - runner.playback.frame};
        input_begin(&runner.playback.stream, &plan, runner.playback.stream.game);
        record_input();
    }
    script_free(&given);
}

static void merge_keys(const char *module, uint64_t frames)
{
    struct target_options options = runner.options;
    struct game other = {0};
    struct error error;
    playback_close(&runner.playback);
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

static void send_description(void)
{
    const struct game *const game = runner.options.game;
    const size_t count = game->derived_count + game->state.field_count;
    const size_t size = sizeof(struct description) + count * sizeof(struct field);
    struct description *const description = memory_new(1, size);
    *description =
        (struct description){.machine = game->module->machine,
                             .model = runner.options.model,
                             .extra_scans = (uint8_t)(game_timing_of(game)->scans_per_frame - 1),
                             .inputs = game->module->game->inputs,
                             .derived_count = game->derived_count,
                             .field_count = count};
    snprintf(description->name, sizeof description->name, "%s", game->name);
    for (size_t at = 0; at < count; ++at) {
        if (at < game->derived_count) {
            snprintf(description->fields[at].name, FIELD_NAME_SIZE, "%s",
                     game->module->game->derived_names[at]);
        } else {
            description->fields[at] = game->state.fields[at - game->derived_count];
        }
    }
    packet_put(&runner.answers, PACKET_DESCRIPTION, 0, description, size);
    send_answers();
    free(description);
}

/* Every rewind loads the module again, and by then the user's own may be changed or gone. */
static void copy_module(const char *folder)
{
    struct game *const game = runner.options.game;
    char *const module = memory_printf("%s/%s" MODULE_EXTENSION, folder, game->name);
    char *const data_path = path_with_extension(module, ".dat");
    struct buffer bytes;
    struct error error;
    if (!file_read(game->path, MAX_MODULE_SIZE, &bytes, &error) ||
        !file_write(module, bytes.bytes, bytes.size, &error) ||
        !file_write(data_path, game->data_image, game->data.size, &error)) {
        runner_fail(&error);
    }
    /* Without this one, a fault in a draw only lacks its line. */
    char *const traced = game_file(game, TRACED_EXTENSION);
    char *const traced_copy = path_with_extension(module, TRACED_EXTENSION);
    uv_fs_t request;
    uv_fs_copyfile(NULL, &request, traced, traced_copy, 0, NULL);
    uv_fs_req_cleanup(&request);
    free(traced);
    free(traced_copy);
    game_close(game);
    if (!game_open(game, module, NULL, &error)) {
        runner_fail(&error);
    }
    free(bytes.bytes);
    free(data_path);
    free(module);
}

static void handle_request(struct packet packet, const struct input_plan *plan)
{
    const char *const path = (const char *)packet.body.bytes;
    switch (packet.kind) {
    case PACKET_STEPS:
        playback_close(&runner.playback);
        packet_apply_steps(&packet, &runner.timeline);
        break;
    case PACKET_COPY:
        copy_module(path);
        send_description();
        break;
    case PACKET_MERGE:
        merge_keys(path, packet.frame);
        break;
    case PACKET_RESOLVE:
        resolve(*plan, packet.frame);
        break;
    case PACKET_PLAY:
        message_take(&packet.body, &runner.input, sizeof runner.input);
        play_live(packet.frame, &runner.input);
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

void runner_serve(const struct target_options *options, const struct input_plan *plan,
                  const char *saves)
{
    runner.options = *options;
    open_saves(saves);
    struct buffer batch = {0};
    while (channel_read(&batch)) {
        for (struct message requests = message_of(&batch); requests.size > 0;) {
            handle_request(packet_take(&requests), plan);
        }
        send_last(PACKET_DONE, NULL, 0);
    }
    free(batch.bytes);
    playback_close(&runner.playback);
}
