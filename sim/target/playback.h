/*
 * The host, playing a run's input. Every command runs one, since the host is what turns a script
 * into each frame's input; any other target is then given that same input.
 */
#ifndef SIM_TARGET_PLAYBACK_H
#define SIM_TARGET_PLAYBACK_H

#include "target/target.h"
#include "trace/input.h"

struct playback {
    struct target *host;
    struct disk disk; /* unless it plays on the disk itself */
    struct input_stream stream;
    uint64_t frame;                 /* the last one played, or tried; from 1 */
    const struct game_input *input; /* that frame's */
    bool failed;                    /* playback_next stopped at an error, not at the end */
};

/* The host plays on a copy of the options' disk, unless `saves` says that it is to write there. */
bool playback_open(struct playback *playback, const struct target_options *options,
                   const struct input_plan *plan, bool saves, struct error *error);
void playback_close(struct playback *playback);

/* Plays one frame. False at the end, and at an error, which sets `failed`. */
static inline bool playback_next(struct playback *playback, struct error *error)
{
    const struct game_input *const next = input_next(&playback->stream);
    if (next == NULL) {
        playback->failed = playback->stream.typing == TYPING_STUCK;
        if (playback->failed) {
            error_set_fault(error, (struct fault){.kind = FAULT_NO_PROMPT},
                            "has not wanted input for %d frames", TYPING_MAX_FRAMES);
        }
        return false;
    }
    ++playback->frame;
    playback->input = next;
    playback->failed = !playback->host->type->step(playback->host, next, error);
    return !playback->failed;
}

/* If the game itself failed, makes the message whole: "rooms: at frame 9, vice hangs ...". */
void playback_explain(const struct game *game, const struct target_type *type, uint64_t frame,
                      struct error *error);

/* Plays to the end, for the verdict values. `resolved`, if given, gets every frame's input. */
bool playback_predict(const struct target_options *options, const struct input_plan *plan,
                      struct verdict_values *verdict, uint64_t *frames, struct script *resolved,
                      struct error *error);

#endif
