/* The encoder for <twin64/room.h>. */
#ifndef SIM_SDK_PACK_ROOM_H
#define SIM_SDK_PACK_ROOM_H

#include <twin64/room.h>

#include "pack/pack.h"

/* Where a world's records go. */
struct room_records {
    uint8_t *bytes;
    size_t capacity;
    size_t size;
};

struct room_plan {
    struct room_head head;
    struct room_object objects[ROOM_MAX_OBJECTS];
    const uint8_t *tiles; /* row by row */
    uint8_t columns;      /* up to 127 */
    uint8_t rows;
    bool has_no_runs; /* takes more memory, but room_tile_at is then as fast in every column */
};

/* Appends a room's record and fills its index. If there is no space, it blames `item`. */
void pack_room(struct pack *pack, const cJSON *item, const struct room_plan *plan,
               struct room_records *records, uint16_t *index);

#endif
