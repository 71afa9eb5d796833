#include "app/window/checkpoints.h"

#include <stdlib.h>

#include <zlib.h>

#define SPACING 30000000ULL /* nanoseconds of play */

bool checkpoints_are_due(const struct checkpoints *checkpoints, uint64_t frame, uint64_t work)
{
    return checkpoints->count == 0 || (work >= SPACING << checkpoints->halvings &&
                                       frame > checkpoints->items[checkpoints->count - 1].frame);
}

static void halve(struct checkpoints *checkpoints)
{
    for (size_t at = 0; at < checkpoints->count; at += 2) {
        free(checkpoints->items[at + 1].packed.bytes);
        checkpoints->items[at / 2] = checkpoints->items[at];
    }
    checkpoints->count /= 2;
    ++checkpoints->halvings;
}

void checkpoints_add(struct checkpoints *checkpoints, uint64_t frame, struct message saved)
{
    if (checkpoints->count == MAX_CHECKPOINTS) {
        halve(checkpoints);
    }
    uLongf size = compressBound((uLong)saved.size);
    uint8_t *const room = memory_new(size, 1);
    if (compress2(room, &size, saved.bytes, (uLong)saved.size, Z_BEST_SPEED) == Z_OK) {
        checkpoints->items[checkpoints->count++] = (struct checkpoint){
            frame, saved.size, {memcpy(memory_new(size, 1), room, size), size, size}};
    }
    free(room);
}

const struct checkpoint *checkpoints_find(const struct checkpoints *checkpoints, uint64_t frame)
{
    size_t count = checkpoints->count;
    while (count > 0 && checkpoints->items[count - 1].frame > frame) {
        --count;
    }
    return count > 0 ? &checkpoints->items[count - 1] : NULL;
}

void checkpoint_unpack(const struct checkpoint *checkpoint, struct buffer *saved)
{
    uLongf size = (uLongf)checkpoint->size;
    if (uncompress(buffer_extend(saved, size), &size, checkpoint->packed.bytes,
                   (uLong)checkpoint->packed.size) != Z_OK) {
        abort(); /* the game has written over twin64's own memory */
    }
}

void checkpoints_drop_from(struct checkpoints *checkpoints, uint64_t frame)
{
    while (checkpoints->count > 0 && checkpoints->items[checkpoints->count - 1].frame >= frame) {
        free(checkpoints->items[--checkpoints->count].packed.bytes);
    }
}
