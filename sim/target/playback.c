#include "target/playback.h"

#include <inttypes.h>

bool playback_open(struct playback *playback, const struct target_options *options,
                   const struct input_plan *plan, bool saves, struct error *error)
{
    *playback = (struct playback){0};
    struct target_options own = *options;
    if (!saves) {
        disk_copy(&playback->disk, options->disk);
        own.disk = &playback->disk;
    }
    playback->host = host_target.open(&own, error);
    if (playback->host == NULL) {
        playback_explain(options->game, &host_target, 0, error);
        playback_close(playback);
        return false;
    }
    input_begin(&playback->stream, plan, options->game->module->game);
    return true;
}

void playback_close(struct playback *playback)
{
    target_close(playback->host);
    playback->host = NULL;
    disk_close(&playback->disk);
}

void playback_explain(const struct game *game, const struct target_type *type, uint64_t frame,
                      struct error *error)
{
    if (error->status == STATUS_FAILED) {
        error_prefix(error, "%s: at frame %" PRIu64 ", %s ", game->name, frame, type->name);
    }
}

bool playback_predict(const struct target_options *options, const struct input_plan *plan,
                      struct verdict_values *verdict, uint64_t *frames, struct script *resolved,
                      struct error *error)
{
    struct target_options rules_only = *options;
    rules_only.draws = false;
    rules_only.grading = NULL;
    struct playback playback;
    if (!playback_open(&playback, &rules_only, plan, false, error)) {
        return false;
    }
    while (!playback.failed && playback_next(&playback, error)) {
        const uint64_t held = input_take_held(&playback.stream);
        const uint64_t played = host_hold(playback.host, playback.input, held, error);
        playback.failed = played < held;
        playback.frame += played + playback.failed;
        if (resolved != NULL) {
            script_append(resolved, playback.input, 1 + held);
        }
    }
    *frames = playback.frame;
    if (playback.failed) {
        playback_explain(options->game, &host_target, playback.frame, error);
    } else {
        game_verdict_values(options->game, host_target.read(playback.host, error)->state, verdict);
    }
    playback_close(&playback);
    return !playback.failed;
}
