#include "pack/room.h"

#include <string.h>

#include <twin64/runs.h>

#include "pack/runs.h"

_Static_assert(sizeof(struct room_head) == 14 && sizeof(struct room_object) == 3,
               "the PC must lay these out as cc65 does");

/* Returns the offset. */
static uint16_t append(struct pack *pack, const cJSON *item, struct room_records *records,
                       const void *bytes, size_t size)
{
    const size_t offset = records->size;
    if (size > records->capacity - offset) {
        pack_fail(pack, item,
                  "the world is too big for the machine: with this room its records pass %zu bytes",
                  records->capacity);
    }
    memcpy(records->bytes + offset, bytes, size);
    records->size += size;
    return (uint16_t)offset;
}

static size_t pack_literal(const uint8_t *tiles, uint8_t count, uint8_t *codes)
{
    codes[0] = count;
    memcpy(codes + 1, tiles, count);
    codes[count + 1] = 0;
    return count + 2U;
}

void pack_room(struct pack *pack, const cJSON *item, const struct room_plan *plan,
               struct room_records *records, uint16_t *index)
{
    index[ROOM_INDEX_HEAD] = append(pack, item, records, &plan->head, sizeof plan->head);
    if (plan->rows > ROOM_MAX_ROWS) {
        pack_fail(pack, item, "a room may have %d rows at most", ROOM_MAX_ROWS);
    }
    for (size_t row = 0; row < plan->rows; ++row) {
        uint8_t codes[RUNS_COUNT + 2];
        const uint8_t *const tiles = plan->tiles + row * plan->columns;
        const size_t size = plan->has_no_runs ? pack_literal(tiles, plan->columns, codes)
                                              : pack_runs(tiles, plan->columns, codes);
        index[ROOM_INDEX_ROWS + row] = append(pack, item, records, codes, size);
    }
    index[ROOM_INDEX_OBJECTS] =
        append(pack, item, records, plan->objects, plan->head.object_count * sizeof *plan->objects);
}
