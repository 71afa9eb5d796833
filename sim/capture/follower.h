/*
 * The host's side of a comparison with a file or a foreign program: it plays on to each frame that
 * the other side has, and keeps the account of what was compared and what was found.
 */
#ifndef SIM_CAPTURE_FOLLOWER_H
#define SIM_CAPTURE_FOLLOWER_H

#include "base/json.h"
#include "capture/scope.h"
#include "compare/comparison.h"
#include "target/playback.h"

#define FOLLOWER_MAX_GAP 100000000 /* frames from one that is compared to the next */

/* What the user has asked for. */
struct capture_request {
    const struct target_options *options;
    const struct input_plan *plan; /* NULL if a trace's own input is to be played */
    uint64_t last_frame;           /* to compare */
    bool has_frame;
    uint64_t frame; /* that the other side shows first */
    bool keeps_going;
    bool wants_screens; /* for a report */
    const struct labels *labels;
    struct json_file map; /* with no root if there is none */
    uint8_t first_row;    /* of the screen, to compare */
    uint8_t last_row;
};

/* Start it zeroed but for the comparison's sides. */
struct capture_finding {
    struct comparison comparison;
    uint64_t start_frame; /* at which a file of dumps was taken to start */
    uint64_t first_frame; /* that were compared */
    uint64_t last_frame;
    cJSON *matches; /* [first, last] of each run of frames that a search found; or NULL */
};

void capture_finding_free(struct capture_finding *finding);

struct follower {
    const struct capture_request *request;
    const struct game *game;
    struct capture_finding *finding;
    struct playback playback;
    struct script no_input;
    uint64_t input_end; /* the input's last frame, once it is known; before that, MAX_FRAMES */
    const struct snapshot *snapshot;
    uint8_t *states; /* of the last few frames, in a ring */
    uint8_t joys[HISTORY_FRAMES + 1];
    int64_t *derived;
    uint64_t derived_frame;
    struct scope scope;
    struct differences found; /* on this frame */

    /* For the caller to add to. */
    struct buffer compared;
    struct buffer left_out;
    struct buffer description;
    struct buffer blame;
};

bool follower_open(struct follower *follower, const struct capture_request *request, bool draws,
                   struct capture_finding *finding, struct error *error);

/* Completes the finding, in which the host's own failure is a divergence. Returns `ok` otherwise.
 */
bool follower_close(struct follower *follower, bool ok, struct error *error);

/* From here on, plays these steps. They must last until they are played. */
void follower_set_input(struct follower *follower, const struct script *script);

/* Plays one frame. False at the input's end, and at an error, which sets playback.failed. */
bool follower_step(struct follower *follower, struct error *error);

/* Plays on to a frame, with no input once the input has ended. */
bool follower_go_to(struct follower *follower, uint64_t frame, struct error *error);

int64_t follower_derive(struct follower *follower, uint32_t index);

static inline int64_t follower_value(struct follower *follower, const struct column *column)
{
    return column->field != NULL
               ? field_get(column->field, column->index, follower->snapshot->state)
               : follower_derive(follower, column->index);
}

static inline void follower_compare(struct follower *follower, const struct column *column,
                                    int64_t theirs)
{
    const int64_t ours = follower_value(follower, column);
    ++*scope_count_of(&follower->scope, column->field, column->index);
    if (ours != theirs) {
        differences_add(&follower->found, PART_STATE, 0, ours, theirs, "%s", column->name);
    }
}

/* Ends a frame's comparing. Returns whether it is the first on which the sides differ. */
bool follower_count(struct follower *follower);

static inline bool follower_is_done(const struct follower *follower)
{
    return follower->finding->comparison.divergent_frames > 0 && !follower->request->keeps_going;
}

/* Whether a frame lies past the last that is wanted, which the finding then says. */
bool follower_is_past_end(struct follower *follower, uint64_t frame);

#endif
