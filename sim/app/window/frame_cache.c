#include "app/window/frame_cache.h"

#include <stdlib.h>
#include <string.h>

void frame_cache_add(struct frame_cache *cache, uint64_t frame, const uint8_t *bytes, size_t size)
{
    if (frame_cache_find(cache, frame) != NULL) {
        return;
    }
    struct cache_slot *oldest = cache->slots;
    for (struct cache_slot *slot = oldest; slot < cache->slots + FRAME_CACHE_SIZE; ++slot) {
        oldest = slot->last_use < oldest->last_use ? slot : oldest;
    }
    /* A game's rendered frames are all of one size. */
    struct rendered_frame *const rendered =
        oldest->rendered != NULL ? oldest->rendered : memory_new(1, size);
    memcpy(rendered, bytes, size);
    for (size_t which = 0; which < rendered->side_count; ++which) {
        struct rendered_side *const side = (struct rendered_side *)rendered_side(rendered, which);
        side->picture.palette = side->palette;
    }
    *oldest = (struct cache_slot){rendered, frame, ++cache->uses};
}

const struct rendered_frame *frame_cache_find(struct frame_cache *cache, uint64_t frame)
{
    for (struct cache_slot *slot = cache->slots; slot < cache->slots + FRAME_CACHE_SIZE; ++slot) {
        if (slot->frame == frame && slot->rendered != NULL) {
            slot->last_use = ++cache->uses;
            return slot->rendered;
        }
    }
    return NULL;
}

void frame_cache_drop_from(struct frame_cache *cache, uint64_t frame)
{
    for (struct cache_slot *slot = cache->slots; slot < cache->slots + FRAME_CACHE_SIZE; ++slot) {
        if (slot->frame >= frame) {
            free(slot->rendered);
            *slot = (struct cache_slot){0};
        }
    }
}
