#include "target/host_replay.h"

#include "target/tracer.h"

/* A longer hold would check the redzones only at its end. */
static uint64_t hold_by_frame(struct target *host, const struct game_input *held, uint64_t frames,
                              struct error *error)
{
    uint64_t played = 0;
    while (played < frames && host_hold(host, held, 1, error) == 1) {
        ++played;
    }
    return played;
}

bool host_replay_to_fault(const struct target_options *options, struct input_log *log,
                          enum fault_kind kind, uint64_t *frame, struct error *error)
{
    struct game game = *options->game;
    game.library = NULL; /* the host's own module stays loaded, since its state is still wanted */
    struct tracer tracer = {.only_locates = kind != FAULT_DRAW_CHANGES_STATE};
    struct script script;
    input_log_flush(log);
    route_unpack(message_of(&log->route), &script);
    struct error again = {0};
    struct target *const replay = host_target.open(
        &(struct target_options){.game = &game, .model = options->model, .tracer = &tracer},
        &again);
    uint64_t played = 0;
    for (size_t at = 0; again.status == STATUS_OK && at < script.count && played < *frame; ++at) {
        const struct script_step *const step = &script.steps[at];
        const uint64_t left = *frame - played;
        played +=
            hold_by_frame(replay, &step->input, step->frames < left ? step->frames : left, &again);
    }
    const bool is_found = again.status == STATUS_FAILED && again.fault.kind == kind;
    if (is_found) {
        *error = again;
        *frame = played + (replay != NULL);
    }
    target_close(replay);
    script_free(&script);
    tracer_close(&tracer);
    game_unload(&game);
    return is_found;
}
