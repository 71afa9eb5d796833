/* The room's tiles. A new room wipes the old one away from the top, a row a frame. */
#include <string.h>

#include <twin64/c64.h>

#include "manor.h"

enum {
    ROOM_CELL = SCREEN_CELL(1, 0)
};

static uint8_t shown_room;
static uint8_t rows_left;
static uint8_t shown_clock_bits[MAX_ANIMATIONS];
static uint8_t tiles[ROOM_COLUMNS];

static void lay_objects(uint8_t row)
{
    register const struct room_object *object = this_room.objects;
    uint8_t taken = is_in_house() ? game.taken[game.room] : 0;
    uint8_t left;

    for (left = this_room.object_count; left != 0; --left) {
        if (object->row == row && !(taken & 1)) {
            tiles[object->column] = object->type;
        }
        taken >>= 1;
        ++object;
    }
}

/* This is most of the game's costliest frames, so it keeps its pointers in registers. */
static void draw_tiles(uint8_t first_column, uint8_t end_column, uint8_t row)
{
    /* 80 is 5 times 16, and cc65 multiplies by those without a loop. */
    const uint16_t first_cell = (uint16_t)(ROOM_CELL + row * 5 * 16 + first_column * 2);
    register uint8_t *cell = c64_screen + first_cell;
    register uint8_t *colour_cell = c64_colour + first_cell;
    const uint8_t opened = is_in_house() ? game.opened : 0;
    const uint8_t end = end_column;
    uint8_t column;
    uint8_t tile;
    uint8_t glyph;
    uint8_t colour;

    for (column = first_column; column != end; ++column) {
        tile = tiles[column];
        if (data.tile_kind[tile] == KIND_DOOR && (data.tile_key[tile] & opened)) {
            tile = 0;
        }
        glyph = data.tile_glyph[tile];
        cell[0] = glyph;
        ++glyph;
        cell[1] = glyph;
        ++glyph;
        cell[SCREEN_COLUMNS] = glyph;
        ++glyph;
        cell[SCREEN_COLUMNS + 1] = glyph;
        colour = data.tile_colour[tile];
        colour_cell[0] = colour;
        colour_cell[1] = colour;
        colour_cell[SCREEN_COLUMNS] = colour;
        colour_cell[SCREEN_COLUMNS + 1] = colour;
        cell += 2;
        colour_cell += 2;
    }
}

/* Where an object or a door has gone. */
static void draw_floor(uint8_t column, uint8_t row)
{
    tiles[column] = room_tile_at(column, row);
    draw_tiles(column, (uint8_t)(column + 1), row);
}

static void draw_next_row(void)
{
    const uint8_t row = (uint8_t)(ROOM_ROWS - rows_left);

    frame_mark_load(); /* the beam may pass a row that is half drawn */
    --rows_left;
    memset(tiles, 0, sizeof tiles);
    room_unpack(tiles, row, 1, 0);
    lay_objects(row);
    draw_tiles(0, ROOM_COLUMNS, row);
}

/* A tile moves by a change to its glyphs. */
static void show_drawing(uint8_t animation, uint8_t is_second)
{
    const uint8_t glyph = data.animation_glyph[animation];

    memcpy(c64_charset + (uint16_t)(glyph * GLYPH_SIZE),
           is_second ? data.second_drawings + (uint16_t)(animation * TILE_BYTES)
                     : data.drawings + (uint16_t)((glyph - FIRST_TILE_GLYPH) * GLYPH_SIZE),
           TILE_BYTES);
}

/* One a frame. The packer puts spikes first, so they are seen as they are. */
static uint8_t animate_tiles(void)
{
    uint8_t animation;
    uint8_t clock_bit;

    for (animation = 0; animation != data.animation_count; ++animation) {
        clock_bit = data.animation_clock_bit[animation];
        clock_bit &= game.clock;
        if (shown_clock_bits[animation] != clock_bit) {
            shown_clock_bits[animation] = clock_bit;
            show_drawing(animation, clock_bit);
            return 1;
        }
    }
    return 0;
}

void scenery_init(void)
{
    memcpy(c64_charset + (uint16_t)(FIRST_TILE_GLYPH * GLYPH_SIZE), data.drawings,
           sizeof data.drawings);
    shown_room = NO_ROOM;
}

uint8_t scenery_is_whole(void)
{
    return rows_left == 0;
}

uint8_t scenery_draw(void)
{
    if (shown_room != game.room) {
        shown_room = game.room;
        rows_left = ROOM_ROWS;
        vic_write(VIC_BACKGROUND + 1, this_room.head->colour & 15);
        vic_write(VIC_BACKGROUND + 2, this_room.head->colour >> 4);
    } else if (game.event >= EVENT_GEM && game.event <= EVENT_PRIZE) {
        draw_floor(game.changed_column, game.changed_row);
    } else if (rows_left != 0) {
        draw_next_row();
    } else {
        return animate_tiles();
    }
    return 1;
}
