/* Uses every kind of room: both sides of a bitmap, packed files, UNDER_ROM, and 2-D arrays. */
#include <string.h>

#include <twin64/c64.h>
#include <twin64/unpack.h>
#include <twin64/unrolled.h>

#include "level_bin.h"

enum {
    ROWS = 3,
    COLUMNS = 5
};

#define GAME_DATA                          \
    ARRAY_2D(uint8_t, plan, ROWS, COLUMNS) \
    ARRAY_2D(int16_t, gains, 2, 2)
#define GAME_STATE         \
    FIELD(uint8_t, column) \
    FIELD(uint16_t, sum)   \
    ARRAY_2D(int16_t, cells, ROWS, COLUMNS)
#define GAME_MOVES MOVE("right 1")
#define GAME_VERDICT EXPECT(sum, game.sum)

#include <twin64/define.h>

UNDER_ROM(static uint8_t level[LEVEL_BIN_SIZE]; static uint8_t untouched[300];)
static uint8_t scroll[UNROLLED_SIZE(8)];

void game_init(void)
{
    uint16_t at;

    unpack(level, level_bin_packed);
    for (at = 0; at < sizeof level; ++at) {
        game.sum = (uint16_t)(game.sum + level[at] + untouched[at % sizeof untouched]);
    }
    memcpy(c64_charset2, level, CHARSET_SIZE);
    memcpy(c64_shapes2 + (size_t)(SHAPE2_COUNT - 1) * SHAPE_SIZE, level, SHAPE_SIZE);
    c64_sprite_pointers[0] = SHAPE2_POINTER(SHAPE2_COUNT - 1);
    vic_write(VIC_SPRITE_X, 100);
    vic_write(VIC_SPRITE_Y, 100);
    vic_write(VIC_SPRITE_COLOUR, YELLOW);
    vic_write(VIC_SPRITE_ENABLE, 1);
    vic_write(VIC_MEMORY, MEMORY_CHARSET2);
    unrolled_prepare(scroll, c64_screen, c64_screen + 1, 8);
}

/* Left walks off the start of a row, which is an overrun that stays within the array. */
void game_step(void)
{
    if ((input.joy & JOY_RIGHT) && game.column < COLUMNS - 1) {
        ++game.column;
    }
    if (input.joy & JOY_LEFT) {
        --game.column;
    }
    game.cells[1][game.column] = (int16_t)(data.plan[1][game.column] + data.gains[1][0]);
}

void game_draw(void)
{
    unrolled_copy(scroll);
    if (input.joy & JOY_FIRE) {
        unpack(c64_charset, level_bin_packed);
    }
}
