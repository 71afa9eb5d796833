/* The rules: one step, or an exit, and then any key that the player stands on. */
#include <twin64/runs.h>

#include "rooms.h"

#include <twin64/define.h>

enum {
    STEP = 2
};

ZERO_PAGE(static uint8_t column; static uint8_t row; static uint8_t at; static uint8_t bit;)

static void enter(const uint8_t *entry)
{
    game.room = entry[EXIT_ROOM];
    game.x = (uint16_t)(entry[EXIT_COLUMN] * 8);
    game.y = (uint8_t)(entry[EXIT_ROW] * 8);
    room_find();
}

static void take_exit(uint8_t side)
{
    if (room_record[side] != NO_EXIT) {
        enter(room_record + side);
    }
}

static uint8_t is_wall(void)
{
    return runs_tile_at(data.records + room_index[INDEX_ROWS + row], column);
}

/*
 * The body is always on floor, so a step can meet a wall only when it starts from a cell's edge.
 * Its leading edge then lies in one cell, or in two if it is between cells the other way.
 */
static uint8_t is_column_blocked(void)
{
    row = game.y >> 3;
    if (is_wall()) {
        return 1;
    }
    ++row;
    return (game.y & 7) && is_wall();
}

static uint8_t is_row_blocked(void)
{
    column = PLAYER_COLUMN;
    if (is_wall()) {
        return 1;
    }
    ++column;
    return ((uint8_t)game.x & 7) && is_wall();
}

static void move_up(void)
{
    if (!(game.y & 7)) {
        if (game.y == 0) {
            take_exit(RECORD_UP);
            return;
        }
        row = (uint8_t)((game.y >> 3) - 1);
        if (is_row_blocked()) {
            return;
        }
    }
    game.y -= STEP;
}

static void move_down(void)
{
    if (!(game.y & 7)) {
        if (game.y == MAX_Y) {
            take_exit(RECORD_DOWN);
            return;
        }
        row = (uint8_t)((game.y >> 3) + 1);
        if (is_row_blocked()) {
            return;
        }
    }
    game.y += STEP;
}

static void move_left(void)
{
    if (!((uint8_t)game.x & 7)) {
        if (game.x == 0) {
            take_exit(RECORD_LEFT);
            return;
        }
        column = PLAYER_COLUMN;
        --column;
        if (is_column_blocked()) {
            return;
        }
    }
    game.x -= STEP;
}

static void move_right(void)
{
    if (!((uint8_t)game.x & 7)) {
        if (game.x == MAX_X) {
            take_exit(RECORD_RIGHT);
            return;
        }
        column = PLAYER_COLUMN;
        ++column;
        if (is_column_blocked()) {
            return;
        }
    }
    game.x += STEP;
}

static void take_key(void)
{
    row = game.y >> 3;
    for (at = 0; at != room_object_count; ++at) {
        if (object_row[at] != row) {
            continue;
        }
        column = PLAYER_COLUMN;
        if (object_column[at] == column) {
            bit = (uint8_t)(1 << at);
            if (!(game.taken[game.room] & bit)) {
                game.taken[game.room] |= bit;
                ++game.keys;
            }
        }
    }
}

void game_init(void)
{
    enter(data.start);
    draw_init();
}

void game_step(void)
{
    if (room_found != game.room) {
        room_find();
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
