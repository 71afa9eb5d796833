/* rooms: a flip-screen world. Walk from room to room and find the keys. */
#ifndef ROOMS_H
#define ROOMS_H

#include <twin64/game.h>
#include <twin64/room.h>
#include <twin64/tiles.h>

enum world_limits {
    ROOM_COLUMNS = 40,
    ROOM_ROWS = 22,
    MAX_ROOMS = 32,
    MAX_KEYS = 99,
    RECORDS_SIZE = 8192,
    INDEX_SIZE = ROOM_INDEX_ROWS + ROOM_ROWS,
    MAX_X = (ROOM_COLUMNS - 1) * 8,
    MAX_Y = (ROOM_ROWS - 1) * 8
};

enum tile {
    TILE_FLOOR,
    TILE_WALL
};

enum object_type {
    OBJECT_KEY = 1
};

#define GAME_SUMMARY "a flip-screen world: find the keys"

#define GAME_DATA                                 \
    FIELD(uint8_t, room_count)                    \
    FIELD(uint8_t, key_count)                     \
    FIELD(uint8_t, start_room)                    \
    FIELD(uint8_t, start_column)                  \
    FIELD(uint8_t, start_row)                     \
    ARRAY(uint16_t, index_at, MAX_ROOMS)          \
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
#define PLAYER_COLUMN \
    ((uint8_t)(game.x >= 256 ? (uint8_t)((uint8_t)game.x >> 3) | 32 : (uint8_t)game.x >> 3))
#define PLAYER_ROW ((uint8_t)(game.y >> 3))

void draw_init(void);

#endif
