/*
 * A random map that the joystick scrolls, with up for half speed, and in which fire changes a tile.
 * On the PC, a draw ends by checking each visible cell against the map, if no change can be
 * waiting.
 */
#include <twin64/c64.h>
#include <twin64/game.h>
#include <twin64/port.h>
#include <twin64/random.h>
#include <twin64/raster.h>
#include <twin64/scroll.h>

#include "field.h"

#define GAME_SUMMARY "a random field that scrolls"
#define GAME_DATA             \
    FIELD(uint8_t, first_row) \
    FIELD(uint8_t, rows)      \
    FIELD(uint8_t, speed)     \
    FIELD(uint8_t, tile_size) \
    FIELD(uint8_t, by_tile)   \
    FIELD(uint8_t, changes_tiles)
#define GAME_STATE          \
    FIELD(uint16_t, camera) \
    FIELD(uint8_t, is_changing)

#include <twin64/define.h>

static uint8_t code[SCROLL_CODE_SIZE(SCREEN_ROWS)];
static uint8_t map[FIELD_COLUMNS * SCREEN_ROWS];
static uint8_t tiles[FIELD_TILES * FIELD_MAX_TILE_SIZE];
static uint8_t colours[64];
static struct tile_map field;
static uint16_t state;
static uint8_t changes_waiting; /* at most */
static uint16_t last_camera;

void game_init(void)
{
    uint16_t at;

    state = 1;
    for (at = 0; at != sizeof map; ++at) {
        map[at] = random_byte(state) % FIELD_TILES;
    }
    for (at = 0; at != sizeof tiles; ++at) {
        tiles[at] = random_byte(state) % sizeof colours;
        colours[at % sizeof colours] = random_byte(state) & 15;
    }
    field.map = map;
    field.width = FIELD_COLUMNS / data.tile_size;
    field.tiles = data.tile_size > 1 ? tiles : NULL;
    field.tile_width = field.tile_height = data.tile_size;
    field.colours = colours;
    field.colours_by_tile = field.is_multicolour = data.by_tile;
    field.first_glyph = 128;
    c64_fill(c64_screen, 1, SCREEN_CELLS);
    scroll_init(data.first_row, data.rows, data.speed, code);
    game.camera = 7;
    scroll_start(&field, game.camera);
}

void game_step(void)
{
    const uint8_t speed = input.joy & JOY_UP ? (uint8_t)((data.speed + 1) >> 1) : data.speed;

    if (input.joy & JOY_RIGHT && game.camera + speed <= 8 * FIELD_COLUMNS - SCROLL_WIDTH) {
        game.camera += speed;
    } else if (input.joy & JOY_LEFT && game.camera >= speed) {
        game.camera -= speed;
    }
    game.is_changing = input.joy & JOY_FIRE && data.changes_tiles;
}

/* Often near an edge of the view. */
static void change_a_tile(void)
{
    static const int8_t offsets[] = {-2, -1, 0, 1, 20, 38, 39, 40};
    const uint16_t cell = (uint16_t)(game.camera / 8 + offsets[random_byte(state) & 7]);
    const uint8_t row = random_byte(state) & 1 ? 0 : random_pick(state, data.rows) / data.tile_size;
    const uint8_t column = (uint8_t)cell / data.tile_size;

    if (cell < FIELD_COLUMNS) {
        map[row * field.width + column] = random_byte(state) % FIELD_TILES;
        scroll_redraw_tile(column, row);
        changes_waiting = data.speed > 2 ? 0 : 10; /* all that can wait, and the hidden screen */
    }
}

#ifndef __CC65__
static void check_cells(void)
{
    const int size = data.tile_size;
    const uint8_t memory = raster.value[raster.ready + (data.first_row != 0 ? 2 : 0)];
    const uint8_t *const screen = memory == MEMORY_SCREEN ? c64_screen : c64_screen2;
    for (int cell = 0; cell < SCREEN_CELLS; ++cell) {
        const int y = cell / SCREEN_COLUMNS - data.first_row;
        const int x = cell % SCREEN_COLUMNS + game.camera / 8;
        if (y < 0 || y >= data.rows) {
            port_check(c64_screen[cell] == 1 && c64_colour[cell] == WHITE, "a still row changed");
        } else if (cell % SCREEN_COLUMNS < 39 && x < FIELD_COLUMNS) {
            const uint8_t tile = map[y / size * field.width + x / size];
            const uint8_t glyph =
                size > 1 ? tiles[(tile * size + y % size) * size + x % size] : tile;
            port_check(screen[cell] == 128 + glyph, "a cell has the wrong character");
            port_check((c64_colour[cell] & 15) == colours[data.by_tile ? tile : glyph],
                       "a cell has the wrong colour");
        }
    }
}
#endif

void game_draw(void)
{
    raster_begin();
    scroll_list(game.camera);
    raster_end();
    if (game.is_changing) {
        change_a_tile();
    }
    scroll_draw(game.camera);
    if (changes_waiting != 0 && game.camera == last_camera) {
        --changes_waiting;
    }
    last_camera = game.camera;
#ifndef __CC65__
    if (changes_waiting == 0) {
        check_cells();
    }
#endif
}
