/* rooms: a flip-screen world. Walk from room to room and find the keys. */
#ifndef ROOMS_H
#define ROOMS_H

#include <twin64/game.h>

enum room_limits {
    ROOM_COLUMNS = 40,
    ROOM_ROWS = 22,
    MAX_ROOMS = 32,
    MAX_OBJECTS = 8,
    MAX_KEYS = 99,
    RECORDS_SIZE = 8192,
    MAX_X = (ROOM_COLUMNS - 1) * 8,
    MAX_Y = (ROOM_ROWS - 1) * 8
};

enum tile {
    TILE_FLOOR,
    TILE_WALL
};

/* A room's record: four exits, two bytes, the rows in the codes of runs.h, and the objects. */
enum record {
    RECORD_UP = 0,
    RECORD_DOWN = 3,
    RECORD_LEFT = 6,
    RECORD_RIGHT = 9,
    RECORD_COLOUR = 12,
    RECORD_OBJECT_COUNT = 13,
    RECORD_ROWS = 14
};

enum exit {
    EXIT_ROOM,
    EXIT_COLUMN,
    EXIT_ROW,
    EXIT_SIZE,
    NO_EXIT = 0xFF
};

enum object {
    OBJECT_TYPE,
    OBJECT_COLUMN,
    OBJECT_ROW,
    OBJECT_SIZE,
    OBJECT_KEY = 1
};

/* Where each part of a record starts. With it the rules read walls from the packed rows. */
enum index {
    INDEX_ROWS = 0,
    INDEX_OBJECTS = ROOM_ROWS,
    INDEX_RECORD,
    INDEX_SIZE
};

#define GAME_SUMMARY "a flip-screen world: find the keys"

#define GAME_DATA                                 \
    FIELD(uint8_t, room_count)                    \
    FIELD(uint8_t, key_count)                     \
    ARRAY(uint8_t, start, EXIT_SIZE)              \
    ARRAY(uint16_t, index, MAX_ROOMS *INDEX_SIZE) \
    ARRAY(uint8_t, records, RECORDS_SIZE)

/* x and y are the top left of the player's 8 x 8 body. `taken` has a bit for each object. */
#define GAME_STATE                   \
    FIELD(uint8_t, room)             \
    FIELD(uint16_t, x)               \
    FIELD(uint8_t, y)                \
    FIELD(uint8_t, keys)             \
    ARRAY(uint8_t, taken, MAX_ROOMS) \
    USED(taken, data.room_count)

#define GAME_DERIVED       \
    VALUE(col, game.x / 8) \
    VALUE(row, game.y / 8)

#define GAME_VERDICT        \
    EXPECT(room, game.room) \
    EXPECT(col, game.x / 8) \
    EXPECT(row, game.y / 8) \
    EXPECT(keys, game.keys)

#define GAME_INVARIANTS                       \
    HOLDS(game.room < data.room_count)        \
    HOLDS(game.x <= MAX_X && game.y <= MAX_Y) \
    HOLDS(game.keys <= data.key_count)

#define GAME_MOVES \
    MOVE("up 1")   \
    MOVE("down 1") \
    MOVE("left 1") \
    MOVE("right 1")
#define GAME_POSITION \
    PART(room)        \
    PART(x)           \
    PART(y)           \
    PART(taken)

#include <twin64/state.h>

/* The player's column: as game.x / 8, without cc65's 16-bit shift. */
#define PLAYER_COLUMN ((uint8_t)(((uint8_t)game.x >> 3) + (game.x >= 256 ? 32 : 0)))

/* room.c: the parts of room_found's record. room_find makes that game.room. */
extern uint8_t room_found;
extern const uint16_t *room_index;
extern const uint8_t *room_record;
extern uint8_t room_object_count;
extern uint8_t object_column[MAX_OBJECTS];
extern uint8_t object_row[MAX_OBJECTS];
void room_find(void);

void draw_init(void);

#endif
