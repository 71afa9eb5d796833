/* The sights that were last used: the frames just played, and those that a rewind will come to. */
#ifndef SIM_VIEW_HISTORY_H
#define SIM_VIEW_HISTORY_H

#include "view/protocol.h"

#define HISTORY_SIZE 288

/* Start it zeroed. */
struct history {
    struct history_slot {
        struct sight *sight; /* or NULL */
        uint64_t frame;
        uint64_t last_use; /* 0 if it is empty */
    } slots[HISTORY_SIZE];
    uint64_t uses;
};

/* Copies a sight as it was sent. */
void history_add(struct history *history, uint64_t frame, const uint8_t *bytes, size_t size);

/* Or NULL. It lasts until the history next changes. */
const struct sight *history_find(struct history *history, uint64_t frame);

/* Forgets `frame` and all after it. */
void history_forget_from(struct history *history, uint64_t frame);

#endif
