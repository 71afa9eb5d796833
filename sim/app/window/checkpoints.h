/*
 * Saved machines along the timeline, packed. They lie so close that the replay from one to any
 * frame takes about the same short time, however slow the machine and however long the play.
 */
#ifndef SIM_APP_WINDOW_CHECKPOINTS_H
#define SIM_APP_WINDOW_CHECKPOINTS_H

#include "base/channel.h"

#define MAX_CHECKPOINTS 1024

/* Start it zeroed. They are in the order of their frames. */
struct checkpoints {
    struct checkpoint {
        uint64_t frame;
        size_t size; /* unpacked */
        struct buffer packed;
    } items[MAX_CHECKPOINTS];
    size_t count;
    unsigned halvings; /* how often every second one has gone, for lack of room */
};

/* Whether one belongs at `frame`, when `work` nanoseconds of play lead there from the last. */
bool checkpoints_are_due(const struct checkpoints *checkpoints, uint64_t frame, uint64_t work);

void checkpoints_add(struct checkpoints *checkpoints, uint64_t frame, struct message saved);

/* The last that is at `frame` or before it; or NULL. */
const struct checkpoint *checkpoints_find(const struct checkpoints *checkpoints, uint64_t frame);

/* Appends it as it was saved. */
void checkpoint_unpack(const struct checkpoint *checkpoint, struct buffer *saved);

/* Drops those at `frame` and after it. */
void checkpoints_drop_from(struct checkpoints *checkpoints, uint64_t frame);

#endif
