/* Finds the frame that a dump shows, or at which a log of dumps starts. */
#ifndef SIM_ANALYSIS_COMPARE_ALIGNMENT_H
#define SIM_ANALYSIS_COMPARE_ALIGNMENT_H

#include "target/playback.h"

#define ALIGNMENT_MAX_RUNS 1000

enum frame_choice {
    FRAME_DEFAULT, /* a single dump is of the input's last frame; a log's start is searched for */
    FRAME_ANY,     /* a single dump may be of any frame */
    FRAME_GIVEN
};

struct alignment {
    enum alignment_kind {
        ALIGNED_AS_GIVEN,
        ALIGNED_AT_END,   /* of the input; `runs` are the frames that the dump matches */
        ALIGNED_AT_MATCH, /* the first of `runs` */
        ALIGNED_BY_LOG,   /* where the model matches the most of its start */
        ALIGNED_AT_NEAREST
    } kind;
    uint64_t frame;
    bool is_log;
    uint64_t nearest;
    uint64_t last_searched;
    size_t start_up_dumps; /* that were passed over */
    size_t run_count;
    struct frame_run {
        uint64_t first;
        uint64_t last;
    } runs[ALIGNMENT_MAX_RUNS];
};

/*
 * Plays the host through the plan, and numbers the file's frames by what it finds. For FRAME_GIVEN,
 * `alignment->frame` is that frame. No other host may be open on the game.
 */
bool alignment_find(struct alignment *alignment, enum frame_choice choice, struct target *dumps,
                    const struct target_options *options, const struct input_plan *plan,
                    struct error *error);

#endif
