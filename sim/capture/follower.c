#include "capture/follower.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    RING_SIZE = HISTORY_FRAMES + 1
};

void capture_finding_free(struct capture_finding *finding)
{
    comparison_free(&finding->comparison);
    cJSON_Delete(finding->matches);
}

static uint8_t *state_at(const struct follower *follower, uint64_t frame)
{
    return follower->states + frame % RING_SIZE * follower->game->state.size;
}

static void take_frame(struct follower *follower, struct error *error)
{
    const struct playback *const playback = &follower->playback;
    follower->snapshot = host_target.read(playback->host, error);
    memcpy(state_at(follower, playback->frame), follower->snapshot->state,
           follower->game->state.size);
    follower->joys[playback->frame % RING_SIZE] =
        playback->input != NULL ? playback->input->joy : 0;
}

bool follower_open(struct follower *follower, const struct capture_request *request, bool draws,
                   struct capture_finding *finding, struct error *error)
{
    const struct game *const game = request->options->game;
    *follower = (struct follower){.request = request,
                                  .game = game,
                                  .finding = finding,
                                  .input_end = MAX_FRAMES,
                                  .derived_frame = UINT64_MAX};
    struct input_plan plan = {.script = &follower->no_input};
    if (request->plan != NULL) {
        plan = *request->plan;
    }
    if (plan.script == NULL) {
        follower->input_end = plan.frames != 0 ? plan.frames : GENERATED_FRAMES;
        plan.frames = MAX_FRAMES;
    }
    struct target_options options = *request->options;
    options.draws = draws || request->wants_screens;
    if (!playback_open(&follower->playback, &options, &plan, false, error)) {
        return false;
    }
    follower->states = memory_new(RING_SIZE, game->state.size + 1);
    follower->derived = memory_new(game->derived_count, sizeof *follower->derived);
    scope_open(&follower->scope, game);
    take_frame(follower, error);
    return true;
}

void follower_set_input(struct follower *follower, const struct script *script)
{
    input_begin(&follower->playback.stream, &(struct input_plan){.script = script},
                follower->game->module->game);
}

bool follower_step(struct follower *follower, struct error *error)
{
    const bool has_played = playback_next(&follower->playback, error);
    if (has_played) {
        take_frame(follower, error);
    }
    return has_played;
}

bool follower_go_to(struct follower *follower, uint64_t frame, struct error *error)
{
    struct playback *const playback = &follower->playback;
    if (frame - playback->frame > FOLLOWER_MAX_GAP) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "frame %" PRIu64 " is further from frame %" PRIu64 " than the limit of %d",
                    frame, playback->frame, FOLLOWER_MAX_GAP);
    }
    while (playback->frame < frame) {
        const bool is_near = frame - playback->frame <= RING_SIZE;
        if (is_near ? follower_step(follower, error) : playback_next(playback, error)) {
            continue;
        }
        if (playback->failed) {
            return false;
        }
        follower->input_end = playback->frame;
        input_begin(&playback->stream, &(struct input_plan){&follower->no_input, 0, MAX_FRAMES},
                    follower->game->module->game);
    }
    return true;
}

/* The host's own state is the current one, so the game's expressions can be run as they are. */
int64_t follower_derive(struct follower *follower, uint32_t index)
{
    if (follower->derived_frame != follower->playback.frame) {
        follower->derived_frame = follower->playback.frame;
        follower->game->module->game->derive(follower->derived);
    }
    return follower->derived[index];
}

static void keep_evidence(struct follower *follower)
{
    struct comparison *const comparison = &follower->finding->comparison;
    const uint64_t last = follower->playback.frame;
    comparison->history = cJSON_CreateArray();
    for (uint64_t frame = last > HISTORY_FRAMES ? last - HISTORY_FRAMES : 0; frame <= last;
         ++frame) {
        comparison_add_row(comparison, follower->game, frame, follower->joys[frame % RING_SIZE],
                           state_at(follower, frame));
    }
    if (follower->request->wants_screens) {
        struct error no_picture;
        comparison->screens[0] = memory_new(1, sizeof(struct picture));
        if (!host_target.picture(follower->playback.host, comparison->screens[0], &no_picture)) {
            free(comparison->screens[0]);
            comparison->screens[0] = NULL;
        }
    }
}

bool follower_count(struct follower *follower)
{
    struct capture_finding *const finding = follower->finding;
    struct comparison *const comparison = &finding->comparison;
    const uint64_t frame = follower->playback.frame;
    finding->first_frame = comparison->frames == 0 ? frame : finding->first_frame;
    finding->last_frame = frame;
    const bool is_first =
        comparison_count(comparison, frame, follower->playback.input, &follower->found);
    /* A file may have nothing but the state after game_init, so that counts here. */
    comparison->frames += frame == 0;
    follower->found.count = 0;
    if (is_first) {
        keep_evidence(follower);
    }
    return is_first;
}

bool follower_is_past_end(struct follower *follower, uint64_t frame)
{
    const uint64_t last = follower->request->last_frame;
    if (frame > last) {
        list_add(&follower->left_out, "what follows frame %" PRIu64, last);
    }
    return frame > last;
}

static char *join(struct buffer *first, struct buffer *rest)
{
    if (rest->size > 0) {
        list_add(first, "%s", (const char *)rest->bytes);
    }
    free(rest->bytes);
    return (char *)first->bytes;
}

static void tell_frames(struct follower *follower)
{
    const struct capture_finding *const finding = follower->finding;
    const struct input_plan *const plan = follower->request->plan;
    if (finding->first_frame == finding->last_frame) {
        list_add(&follower->description, "frame %" PRIu64, finding->first_frame);
    } else {
        list_add(&follower->description, "frames %" PRIu64 "-%" PRIu64, finding->first_frame,
                 finding->last_frame);
    }
    if (plan != NULL && plan->script != NULL && finding->last_frame > follower->input_end) {
        list_add(&follower->description, "with no input after the script's end at frame %" PRIu64,
                 follower->input_end);
    }
}

bool follower_close(struct follower *follower, bool ok, struct error *error)
{
    struct comparison *const comparison = &follower->finding->comparison;
    const uint64_t frames = comparison->frames;
    if (!ok && error->status == STATUS_FAILED && follower->playback.failed) {
        comparison_count_fault(comparison, follower->playback.frame, follower->playback.input,
                               &host_target, error);
        ok = true;
    }
    struct buffer compared = {0};
    struct buffer left_out = {0};
    scope_tell(&follower->scope, &(struct account){frames, &compared, &left_out});
    if (frames > 0) {
        tell_frames(follower);
    }
    comparison->compared = join(&compared, &follower->compared);
    comparison->left_out = join(&left_out, &follower->left_out);
    comparison->description = (char *)follower->description.bytes;
    comparison->blame = (char *)follower->blame.bytes;
    if (ok && comparison->compared == NULL && comparison->divergent_frames == 0) {
        ok = FAIL(error, STATUS_BAD_INPUT, "%s: it has no frame with a field of %s to compare%s",
                  comparison->sides[1], follower->game->name,
                  follower->request->last_frame < MAX_FRAMES ? ", within --frames" : "");
    }
    scope_close(&follower->scope);
    free(follower->derived);
    free(follower->states);
    playback_close(&follower->playback);
    return ok;
}
