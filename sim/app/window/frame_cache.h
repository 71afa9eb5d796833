/* An LRU cache of rendered frames: those just played, and those that a rewind will come to. */
#ifndef SIM_APP_WINDOW_FRAME_CACHE_H
#define SIM_APP_WINDOW_FRAME_CACHE_H

#include "app/window/protocol.h"

#define FRAME_CACHE_SIZE 288

/* Start it zeroed. */
struct frame_cache {
    struct cache_slot {
        struct rendered_frame *rendered; /* or NULL */
        uint64_t frame;
        uint64_t last_use; /* 0 if it is empty */
    } slots[FRAME_CACHE_SIZE];
    uint64_t uses;
};

/* Copies a frame as it was sent. */
void frame_cache_add(struct frame_cache *cache, uint64_t frame, const uint8_t *bytes, size_t size);

/* Or NULL. It lasts until the cache next changes. */
const struct rendered_frame *frame_cache_find(struct frame_cache *cache, uint64_t frame);

/* Drops `frame` and all after it. */
void frame_cache_drop_from(struct frame_cache *cache, uint64_t frame);

#endif
