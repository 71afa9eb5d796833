/*
 * The one or two machines that a runner plays, in step. A game's host always plays, shown or not:
 * it serves storage, and its replies become part of the other machine's input.
 */
#ifndef SIM_APP_WINDOW_MACHINES_H
#define SIM_APP_WINDOW_MACHINES_H

#include "analysis/compare/comparer.h"
#include "app/window/checkpoints.h"

/* Start it zeroed, but for the first three. */
struct machines {
    struct target_options options;
    const struct target_type *type; /* that is shown, alone or beside the host */
    bool are_compared;

    struct playback playback; /* of the host, or of a program that has none */
    struct target *other;     /* a game's build for its real machine; or NULL */
    struct comparer comparer; /* of the two, if they are compared */
    struct game_input input;  /* of the last frame, with the reply that storage gave */
    struct checkpoints checkpoints;
    uint64_t work; /* nanoseconds of play since the last checkpoint */
};

/* Without `has_other`, a game plays on the host alone, which is enough to pace its input. */
bool machines_power_on(struct machines *machines, const struct input_plan *plan, bool has_other,
                       struct error *error);
void machines_close(struct machines *machines);

/* Whether all that are to be shown are open. */
bool machines_are_on(const struct machines *machines);

static inline size_t machines_side_count(const struct machines *machines)
{
    return machines->are_compared ? 2 : 1;
}

struct target *machines_side(const struct machines *machines, size_t side);

/* As playback_next. A divergence is no error: the comparer has it, until the next frame. */
bool machines_next(struct machines *machines, struct error *error);

/* The same for a frame that is played for the first time, whose saves reach this disk. */
bool machines_next_on_disk(struct machines *machines, struct disk *saves, bool *has_used_disk,
                           struct error *error);

/* Goes to the last checkpoint up to `frame`, unless it is nearer already. False if it is past. */
bool machines_approach(struct machines *machines, uint64_t frame, struct error *error);

#endif
