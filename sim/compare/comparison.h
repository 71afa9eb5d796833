/* What came of holding two sides against each other over a run. */
#ifndef SIM_COMPARE_COMPARISON_H
#define SIM_COMPARE_COMPARISON_H

#include <cJSON.h>

#include "compare/difference.h"
#include "trace/input.h"

#define HISTORY_FRAMES 8

/* Start it zeroed. It owns all that it points to but the sides' names. */
struct comparison {
    const char *sides[2]; /* "host", and a target's name or a file's */
    char *description;    /* of what ran on the second side, or NULL */
    char *compared;       /* "state, screen, colours ..." */
    char *left_out;       /* what a reader might take to have been compared, and was not; or NULL */
    uint64_t frames;      /* compared */
    const char *unit;     /* what `frames` counts in place of frames: "command"; or NULL */
    uint64_t pictures;
    uint64_t divergent_frames;
    bool has_cycles; /* by the port's meter, on the second side */
    uint32_t worst_cycles;
    uint32_t missed_frames;
    uint16_t free_cycles; /* on a 2600, the fewest that any frame left to the game; otherwise 0 */

    /* Of the first divergent frame. Frame 0 is the state after game_init. */
    uint64_t first_frame;
    uint64_t equal_frames; /* before it */
    bool has_input;
    struct game_input input;
    struct differences differences;
    char *fault;                /* or in their place: "vice hangs, with ..." */
    char *blame;                /* lines that say where in the source; or NULL */
    struct picture *screens[2]; /* or NULL */
    cJSON *history;             /* the host's trace rows up to that frame, as objects; or NULL */
};

void comparison_free(struct comparison *comparison);

/* Counts a compared frame. Returns whether it is the first on which the sides differ. */
bool comparison_count(struct comparison *comparison, uint64_t frame,
                      const struct game_input *frame_input, const struct differences *found);

/* Counts a frame on which a target failed, as target.h has such errors. */
void comparison_count_fault(struct comparison *comparison, uint64_t frame,
                            const struct game_input *frame_input, const struct target_type *type,
                            const struct error *fault);

/* Comparing nothing is an error, and never a pass. */
bool comparison_check_not_empty(const struct comparison *comparison, struct error *error);

/* Replays the host for `history` and each `before`. No other host may be open on the game. */
bool comparison_add_history(struct comparison *comparison, const struct target_options *options,
                            const struct input_plan *plan, struct error *error);

/* One row of that, for a caller that has kept the host's states. `history` is an array by then. */
void comparison_add_row(struct comparison *comparison, const struct game *game, uint64_t frame,
                        uint8_t joy, const uint8_t *state);

#endif
