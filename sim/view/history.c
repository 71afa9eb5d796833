#include "view/history.h"

#include <stdlib.h>
#include <string.h>

void history_add(struct history *history, uint64_t frame, const uint8_t *bytes, size_t size)
{
    if (history_find(history, frame) != NULL) {
        return;
    }
    struct history_slot *oldest = history->slots;
    for (struct history_slot *slot = oldest; slot < history->slots + HISTORY_SIZE; ++slot) {
        oldest = slot->last_use < oldest->last_use ? slot : oldest;
    }
    /* A game's sights are all of one size. */
    struct sight *const sight = oldest->sight != NULL ? oldest->sight : memory_new(1, size);
    memcpy(sight, bytes, size);
    sight->picture.palette = sight->palette;
    *oldest = (struct history_slot){sight, frame, ++history->uses};
}

const struct sight *history_find(struct history *history, uint64_t frame)
{
    for (struct history_slot *slot = history->slots; slot < history->slots + HISTORY_SIZE; ++slot) {
        if (slot->frame == frame && slot->sight != NULL) {
            slot->last_use = ++history->uses;
            return slot->sight;
        }
    }
    return NULL;
}

void history_forget_from(struct history *history, uint64_t frame)
{
    for (struct history_slot *slot = history->slots; slot < history->slots + HISTORY_SIZE; ++slot) {
        if (slot->frame >= frame) {
            free(slot->sight);
            *slot = (struct history_slot){0};
        }
    }
}
