#include "target/playback.h"

#include <inttypes.h>

#include "target/tracer.h"

#define TRACED_FRAMES                                                          \
    10000 /* of a prediction, which are played again to check reads by pointer \
           */

bool playback_open_on(struct playback *playback, const struct target_type *type,
                      const struct target_options *options, const struct input_plan *plan,
                      struct error *error)
{
    const bool has_host = subject_kind_of(options) != SUBJECT_FOREIGN;
    struct target_options own = *options;
    *playback = (struct playback){.failer = &host_target};
    if (type != &host_target || !options->saves) {
        disk_copy(&playback->disk, options->disk);
        own.disk = &playback->disk;
        own.saves = true;
    }
    playback->target = playback->host = has_host ? target_open(&host_target, &own, error) : NULL;
    if (type != &host_target && (playback->host != NULL || !has_host)) {
        own = *options;
        own.plan = plan;
        playback->failer = type;
        playback->target = target_open(type, &own, error);
    }
    if (playback->target == NULL) {
        playback_close(playback);
        return false;
    }
    input_begin(&playback->stream, plan, has_host ? options->game->module->game : NULL);
    if (!has_host) {
        input_pace_by(&playback->stream, &playback->target->asking, input_used_by(plan));
    }
    return true;
}

bool playback_open(struct playback *playback, const struct target_options *options,
                   const struct input_plan *plan, bool saves, struct error *error)
{
    struct target_options own = *options;
    own.saves = saves;
    const bool ok = playback_open_on(playback, &host_target, &own, plan, error);
    if (!ok) {
        playback_explain(options, &host_target, 0, error);
    }
    return ok;
}

void playback_close(struct playback *playback)
{
    if (playback->target != playback->host) {
        target_close(playback->target);
    }
    target_close(playback->host);
    playback->target = playback->host = NULL;
    disk_close(&playback->disk);
}

void playback_explain(const struct target_options *options, const struct target_type *type,
                      uint64_t frame, struct error *error)
{
    if (error->status == STATUS_FAILED) {
        error_prefix(error, "%s: at frame %" PRIu64 ", %s ", subject_name_of(options), frame,
                     type->name);
    }
}

bool playback_check_draws(const struct target_options *traced, const struct input_plan *plan,
                          struct error *error)
{
    struct target_options unseen = *traced;
    unseen.draws = unseen.saves = false;
    struct playback playback;
    if (!playback_open_on(&playback, &host_target, &unseen, plan, error)) {
        return false;
    }
    while (!traced->tracer->has_conflict && playback_next(&playback, error)) {
    }
    const bool changes_state = playback.failed && error->fault.kind == FAULT_DRAW_CHANGES_STATE;
    playback_close(&playback);
    return !changes_state && tracer_check(traced->tracer, error);
}

/* It stops at the end of a hold, which may be later. A frame that is kept is also checked whole. */
static void play_until(struct playback *playback, uint64_t frame, struct script *resolved,
                       struct error *error)
{
    while (!playback->failed && playback->frame < frame && playback_next(playback, error)) {
        if (resolved != NULL) {
            script_append(resolved, playback->input, 1);
        } else {
            const uint64_t held = input_take_held(&playback->stream);
            const uint64_t played =
                held > 0 ? host_hold(playback->host, playback->input, held, error) : 0;
            playback->failed = played < held;
            playback->frame += played + playback->failed;
        }
    }
}

bool playback_predict(const struct target_options *options, const struct input_plan *plan,
                      struct verdict_values *verdict, uint64_t *frames, struct script *resolved,
                      struct error *error)
{
    struct target_options own = *options;
    own.draws = resolved != NULL;
    own.grading = NULL;
    struct playback playback;
    if (!playback_open(&playback, &own, plan, false, error)) {
        return false;
    }
    play_until(&playback, TRACED_FRAMES, resolved, error);
    uint64_t traced = playback.frame < TRACED_FRAMES ? playback.frame : TRACED_FRAMES;
    if (!playback.failed && !host_check_pointers(playback.host, &traced, error)) {
        playback.failed = true;
        playback.frame = traced;
    }
    play_until(&playback, UINT64_MAX, resolved, error);
    *frames = playback.frame;
    if (playback.failed) {
        playback_explain(options, &host_target, playback.frame, error);
    } else {
        playback.failed = !game_verdict_values(
            options->game, host_target.read(playback.host, error)->state, verdict, error);
    }
    playback_close(&playback);
    return !playback.failed;
}
