/* The rules: one step, or an exit, and then any key that the player stands on. */
#include "rooms.h"

#include <twin64/define.h>

enum {
    STEP = 2,
    BODY = 8 /* its width and its height, which are a tile's */
};

const uint8_t tile_shift = 3;

uint8_t tile_flags_at(uint8_t column, uint8_t row)
{
    return room_tile_at(column, row) == TILE_WALL ? TILE_SOLID : 0;
}

/* The body is always on floor, so a step can meet a wall only when it starts from a tile's edge. */
#define is_between_tiles(position) (((uint8_t)(position) & (BODY - 1)) != 0)

static void open_room(void)
{
    room_open(game.room, data.records, data.index + data.index_at[game.room]);
}

static void enter(uint8_t number, uint8_t column, uint8_t row)
{
    game.room = number;
    game.x = (uint16_t)(column * BODY);
    game.y = (uint8_t)(row * BODY);
    open_room();
}

static void take_exit(register const struct room_exit *exit)
{
    if (exit->room != NO_ROOM) {
        enter(exit->room, exit->column, exit->row);
    }
}

static void move_up(void)
{
    if (game.y == 0) {
        take_exit(room_exit(SIDE_UP));
    } else if (is_between_tiles(game.y) || !tiles_under(game.x, (uint8_t)(game.y - 1), BODY, 1)) {
        game.y -= STEP;
    }
}

static void move_down(void)
{
    if (game.y == MAX_Y) {
        take_exit(room_exit(SIDE_DOWN));
    } else if (is_between_tiles(game.y) ||
               !tiles_under(game.x, (uint8_t)(game.y + BODY), BODY, 1)) {
        game.y += STEP;
    }
}

static void move_left(void)
{
    if (game.x == 0) {
        take_exit(room_exit(SIDE_LEFT));
    } else if (is_between_tiles(game.x) || !tiles_under((uint16_t)(game.x - 1), game.y, 1, BODY)) {
        game.x -= STEP;
    }
}

static void move_right(void)
{
    if (game.x == MAX_X) {
        take_exit(room_exit(SIDE_RIGHT));
    } else if (is_between_tiles(game.x) ||
               !tiles_under((uint16_t)(game.x + BODY), game.y, 1, BODY)) {
        game.x += STEP;
    }
}

static void take_key(void)
{
    const uint8_t row = PLAYER_ROW;
    const uint8_t key = room_object_at(PLAYER_COLUMN, row);

    if (key != NO_OBJECT && room_take_object(&game.taken[game.room], key)) {
        ++game.keys;
    }
}

void game_init(void)
{
    enter(data.start_room, data.start_column, data.start_row);
    draw_init();
}

void game_step(void)
{
    if (this_room.number != game.room) {
        open_room();
    }
    if (input.joy & JOY_UP) {
        move_up();
    } else if (input.joy & JOY_DOWN) {
        move_down();
    } else if (input.joy & JOY_LEFT) {
        move_left();
    } else if (input.joy & JOY_RIGHT) {
        move_right();
    }
    take_key();
}
