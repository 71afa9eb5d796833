/* Plays the host ahead, for a target that must be given many frames' input at once. */
#ifndef SIM_ANALYSIS_COMPARE_LOOKAHEAD_H
#define SIM_ANALYSIS_COMPARE_LOOKAHEAD_H

#include "target/playback.h"

/* Start it zeroed. */
struct lookahead {
    struct buffer states;
    struct buffer inputs;
    size_t count; /* of frames in those */
    size_t next;
    uint64_t plays_again_at; /* once the target has come to this frame */
    bool has_ended;
    struct error fault; /* that ended the playback, if it failed */

    /* Of the frame last given. */
    const struct game_input *input;
    struct snapshot snapshot;
};

/* As playback_next, which it calls for as many frames as the target will take. */
bool lookahead_next(struct lookahead *ahead, struct playback *playback, struct target *batched,
                    struct error *error);
void lookahead_free(struct lookahead *ahead);

#endif
