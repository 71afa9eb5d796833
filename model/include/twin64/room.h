/*
 * The rooms of a flip-screen game: their exits, tiles and objects, read where they lie packed.
 *
 * A packer makes each room's record and index with pack_room (sim/sdk/pack/room.h). The game has
 * one room open at a time. That follows from its state, so a step begins:
 *
 *   if (this_room.number != game.room) room_open(game.room, data.records, &data.index[...]);
 */
#ifndef TWIN64_ROOM_H
#define TWIN64_ROOM_H

#include <stdint.h>

enum room_limits {
    ROOM_MAX_OBJECTS = 8, /* so that a byte can say which have been taken */
    ROOM_MAX_ROWS = 25,
    NO_ROOM = 0xFF,
    NO_OBJECT = 0xFF
};

enum side {
    SIDE_UP,
    SIDE_DOWN,
    SIDE_LEFT,
    SIDE_RIGHT,
    SIDE_COUNT
};

/* Where an exit leads: NO_ROOM if there is none on that side. */
struct room_exit {
    uint8_t room;
    uint8_t column;
    uint8_t row;
};

struct room_object {
    uint8_t type;
    uint8_t column;
    uint8_t row;
};

/* A record is this, then the rows in the codes of runs.h, and then the objects. */
struct room_head {
    struct room_exit exits[SIDE_COUNT];
    uint8_t colour;
    uint8_t object_count;
};

/* A room's index gives offsets in the records. */
enum room_index {
    ROOM_INDEX_HEAD,
    ROOM_INDEX_OBJECTS,
    ROOM_INDEX_ROWS /* and one for each row */
};

struct open_room {
    uint8_t number; /* NO_ROOM at power on */
    uint8_t object_count;
    const struct room_head *head;
    const struct room_object *objects;
    const uint8_t *records;
    const uint16_t *row_offsets;
};

extern struct open_room this_room;

void room_open(uint8_t number, const uint8_t *records, const uint16_t *index);

#define room_exit(side) (&this_room.head->exits[side])

uint8_t room_tile_at(uint8_t column, uint8_t row);

/* The number of the object in a cell, taken or not; or NO_OBJECT. It reads `row` twice. */
#define room_object_at(column, row) \
    ((uint8_t)(room_row_has_object[row] ? room_find_object(column, row) : NO_OBJECT))

/* For that macro, which a game uses on every frame: most rows need no search. */
extern uint8_t room_row_has_object[ROOM_MAX_ROWS];
uint8_t room_find_object(uint8_t column, uint8_t row);

/* `taken` has a bit for each of the room's objects. Sets this one's, and says if it was clear. */
uint8_t room_take_object(uint8_t *taken, uint8_t object);

/*
 * Writes `first_code` plus the tile for each tile of some rows, one row straight after another.
 * Tile 0 is left out: fill the area with its code first, which is faster.
 */
void room_unpack(uint8_t *to, uint8_t first_row, uint8_t row_count, uint8_t first_code);

#endif
