#include "compare/batches.h"

#include <stdlib.h>

#include "target/playback.h"
#include "target/vice_batch.h"

struct batches {
    const struct game *game;
    struct comparison *comparison;
    struct playback playback;
    struct vice_batch *vice;
    struct buffer states; /* the host's, for each frame of this batch */
    struct buffer inputs;
    size_t count;
    bool has_ended;
    struct error host_fault;
};

/* The host's storage replies go with the input, so VICE spends no time on the serial bus. */
static void play_host(struct batches *run)
{
    const struct game *const game = run->game;
    run->states.size = run->inputs.size = run->count = 0;
    for (bool has_room = true; has_room; ++run->count) {
        run->has_ended = !playback_next(&run->playback, &run->host_fault);
        if (run->has_ended) {
            return;
        }
        struct game_input frame = *run->playback.input;
        frame.recorded = game->module->served();
        has_room = vice_batch_add(run->vice, &frame);
        buffer_append(&run->inputs, &frame, sizeof frame);
        buffer_append(&run->states, host_target.read(run->playback.host, NULL)->state,
                      game->state.size);
    }
}

static bool compare_batch(struct batches *run, bool keeps_going, struct error *error)
{
    struct comparison *const comparison = run->comparison;
    const struct game_input *const inputs = (const struct game_input *)run->inputs.bytes;
    const size_t size = run->game->state.size;
    size_t played = 0;
    const uint8_t *const states = vice_batch_play(run->vice, &played, error);
    if (states == NULL && error->status == STATUS_FAILED) {
        played = played < run->count ? played : run->count - 1;
        comparison_count_fault(comparison, comparison->frames + played + 1, &inputs[played],
                               &vice_target, error);
        run->has_ended = true;
        return true;
    }
    struct differences found;
    for (size_t at = 0; states != NULL && at < run->count; ++at) {
        found.count = 0;
        compare_states(&run->game->state, run->states.bytes + at * size, states + at * size,
                       &found);
        if (comparison_count(comparison, comparison->frames + 1, &inputs[at], &found) &&
            !keeps_going) {
            run->has_ended = true;
            break;
        }
    }
    return states != NULL;
}

static bool compare_batches(struct batches *run, bool keeps_going, struct error *error)
{
    struct comparison *const comparison = run->comparison;
    comparison->description = memory_printf("%s", vice_batch_description(run->vice));
    while (!run->has_ended) {
        play_host(run);
        if (run->count > 0 && !compare_batch(run, keeps_going, error)) {
            return false;
        }
    }
    if (run->playback.failed && comparison->divergent_frames == 0) {
        comparison_count_fault(comparison, run->playback.frame, run->playback.input, &host_target,
                               &run->host_fault);
    }
    return comparison_check_not_empty(comparison, error);
}

static bool replay_in_lockstep(const struct target_options *options, const struct input_plan *plan,
                               struct comparison *comparison, struct error *error)
{
    struct input_plan up_to_it = *plan;
    up_to_it.frames = comparison->first_frame > 0 ? comparison->first_frame : 1;
    struct comparison replayed;
    const bool ok = lockstep_compare(
        options, &up_to_it, &(struct lockstep_options){.against = &vice_target}, &replayed, error);
    if (ok && replayed.divergent_frames > 0) {
        const struct comparison found = *comparison;
        *comparison = replayed;
        replayed = found;
    }
    comparison_free(&replayed);
    return ok;
}

bool batches_compare(const struct target_options *options, const struct input_plan *plan,
                     bool keeps_going, struct comparison *comparison, struct error *error)
{
    *comparison = (struct comparison){
        .sides = {host_target.name, vice_target.name},
        .compared = memory_printf("state"),
        .left_out = memory_printf("game_draw and all that it shows, interrupts, timing, the "
                                  "joystick port and the disk drive (--fast)")};
    struct target_options rules_only = *options;
    rules_only.draws = false;
    struct batches run = {options->game, comparison, .vice = NULL};
    if (!playback_open(&run.playback, &rules_only, plan, false, error)) {
        return false;
    }
    run.vice = vice_batch_open(&rules_only, error);
    bool ok = run.vice != NULL && compare_batches(&run, keeps_going, error);
    if (run.vice == NULL && error->status == STATUS_FAILED) {
        comparison_count_fault(comparison, 0, NULL, &vice_target, error);
        ok = true;
    }
    vice_batch_close(run.vice);
    playback_close(&run.playback);
    free(run.states.bytes);
    free(run.inputs.bytes);
    return ok && (comparison->divergent_frames == 0 || keeps_going ||
                  comparison->first_frame > BATCHES_MAX_REPLAY ||
                  replay_in_lockstep(options, plan, comparison, error));
}
