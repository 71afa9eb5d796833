/*
 * Plays a run's input on a target. If the subject is a game, the host plays too, since it paces a
 * script's typing and checks the game's rules; the target is then given the host's input.
 */
#ifndef SIM_TARGET_PLAYBACK_H
#define SIM_TARGET_PLAYBACK_H

#include "target/input.h"
#include "target/target.h"

struct playback {
    struct target *host;   /* NULL if the subject has no host module */
    struct target *target; /* which may be the host */
    struct disk disk;      /* the host's, unless it plays on the disk itself */
    struct input_stream stream;
    uint64_t frame;                   /* the last one played, or tried; from 1 */
    const struct game_input *input;   /* that frame's */
    bool failed;                      /* it stopped at an error, and not at the input's end */
    const struct target_type *failer; /* whose error that was */
};

/* Only the target writes to the options' disk, and only if they say that it `saves`. */
bool playback_open_on(struct playback *playback, const struct target_type *type,
                      const struct target_options *options, const struct input_plan *plan,
                      struct error *error);

/* On the host. If the game fails, the error's message is a whole sentence. */
bool playback_open(struct playback *playback, const struct target_options *options,
                   const struct input_plan *plan, bool saves, struct error *error);
void playback_close(struct playback *playback);

/* Goes on from the present frame with other input. */
static inline void playback_continue(struct playback *playback, const struct input_plan *plan)
{
    const struct asking *const asking = playback->stream.asking;
    input_begin(&playback->stream, plan, playback->stream.game);
    playback->stream.asking = asking;
}

static inline bool playback_step(struct playback *playback, struct target *target,
                                 struct error *error)
{
    playback->failer = target->type;
    playback->failed = !target_step(target, playback->input, error);
    return !playback->failed;
}

/* Plays one frame. False at the end of the input or of the program, and at an error, which sets
 * `failed`. */
static inline bool playback_next(struct playback *playback, struct error *error)
{
    const bool has_ended = playback->target->asking.ending != ENDING_NONE;
    const struct game_input *const next = has_ended ? NULL : input_next(&playback->stream);
    if (next == NULL) {
        playback->failer = playback->host != NULL ? &host_target : playback->target->type;
        playback->failed = playback->stream.typing == TYPING_STUCK;
        if (playback->failed) {
            error_set_fault(error, (struct fault){.kind = FAULT_NO_PROMPT},
                            "has not wanted input for %d frames", TYPING_MAX_FRAMES);
        }
        return false;
    }
    ++playback->frame;
    playback->input = next;
    /* A foreign program may have played its first frame on the way to its first stop. */
    return (playback->host == NULL || playback_step(playback, playback->host, error)) &&
           (playback->target == playback->host || playback->target->frame >= playback->frame ||
            playback_step(playback, playback->target, error));
}

/* If the program itself failed, makes the message whole: "rooms: at frame 9, vice hangs ...". */
void playback_explain(const struct target_options *options, const struct target_type *type,
                      uint64_t frame, struct error *error);

/*
 * Plays under the options' tracer, and fails if a draw changes `game` or anything that a step
 * reads. Any other fault just ends the run.
 */
bool playback_check_draws(const struct target_options *traced, const struct input_plan *plan,
                          struct error *error);

/*
 * Plays to the end, for the verdict values. `resolved`, if given, gets every frame's input for a
 * self-grading PRG, and the rules of the picture are then checked too.
 */
bool playback_predict(const struct target_options *options, const struct input_plan *plan,
                      struct verdict_values *verdict, uint64_t *frames, struct script *resolved,
                      struct error *error);

#endif
