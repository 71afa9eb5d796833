/* The room, the player and the HUD. Only what has changed is drawn again. */
#include <string.h>

#include <twin64/c64.h>
#include <twin64/runs.h>
#include <twin64/text.h>

#include "art.h"
#include "rooms.h"

enum glyph {
    GLYPH_FLOOR = ' ',
    GLYPH_WALL = ' ' | REVERSE,
    GLYPH_KEY = '*'
};

enum cells {
    HUD_ROOM = 1,
    HUD_COLUMN = 4,
    HUD_ROW = 7,
    HUD_LAST = 11,
    HUD_WORST = 18,
    HUD_KEYS = 25,
    HUD_VERDICT = 28,
    ROOM_CELL = SCREEN_CELL(1, 0),
    MESSAGE_CELL = SCREEN_CELL(23, 0),
    NOT_SHOWN = 0xFF
};

ZERO_PAGE(static uint8_t code; static uint8_t count; static uint8_t wall_colour;)
ZERO_PAGE(static uint8_t shown_room; static uint8_t shown_keys;)
ZERO_PAGE(static uint8_t shown_column; static uint8_t shown_row;)

/* The floor is already there, so only walls are written. */
static void draw_walls(void)
{
    register const uint8_t *codes = room_record + RECORD_ROWS;
    register uint8_t *cell = c64_screen + ROOM_CELL;
    register uint8_t *colour = c64_colour + ROOM_CELL;
    static uint8_t rows_left;

    wall_colour = room_record[RECORD_COLOUR];
    rows_left = ROOM_ROWS;
    do {
        while ((code = *codes) != 0) {
            ++codes;
            count = code & RUNS_COUNT;
            if (!(code & RUNS_REPEAT)) {
                do {
                    if (*codes != TILE_FLOOR) {
                        *cell = GLYPH_WALL;
                        *colour = wall_colour;
                    }
                    ++codes;
                    ++cell;
                    ++colour;
                } while (--count);
                continue;
            }
            if (*codes != TILE_FLOOR) {
                c64_fill(cell, GLYPH_WALL, count);
                c64_fill(colour, wall_colour, count);
            }
            ++codes;
            cell += count;
            colour += count;
        }
        ++codes;
    } while (--rows_left);
}

/* One digit or two, from the left: the HUD leaves one space after it. */
static void draw_count(uint8_t *to, uint8_t value)
{
    to[1] = ' ';
    text_decimal(to, value, value < 10 ? 1 : 2);
}

static void draw_keys(void)
{
    static const uint8_t *object;
    static uint8_t taken;
    static uint16_t cell;

    object = room_objects;
    taken = game.taken[game.room];
    for (count = room_object_count; count != 0; --count) {
        cell = (uint16_t)(ROOM_CELL + SCREEN_CELL(object[OBJECT_ROW], object[OBJECT_COLUMN]));
        c64_screen[cell] = taken & 1 ? GLYPH_FLOOR : GLYPH_KEY;
        c64_colour[cell] = YELLOW;
        taken >>= 1;
        object += OBJECT_SIZE;
    }
}

static void draw_score(void)
{
    shown_keys = game.keys;
    draw_count(c64_screen + HUD_KEYS, game.keys);
    if (game.keys == data.key_count && game.keys != 0) {
        text_print(c64_screen + MESSAGE_CELL + 6, "EVERY KEY FOUND. WELL DONE!");
    }
}

/*
 * The VIC-II looks at the display bit just once a frame, above the text. So the screen stays blank
 * for any frame that starts before the room is whole.
 */
static void draw_room(void)
{
    vic_write(VIC_CONTROL_Y, CONTROL_Y_NORMAL & ~CONTROL_Y_DISPLAY);
    c64_fill(c64_screen + ROOM_CELL, GLYPH_FLOOR, ROOM_ROWS * ROOM_COLUMNS);
    draw_walls();
    draw_keys();
    shown_room = game.room;
    draw_count(c64_screen + HUD_ROOM, game.room);
    vic_write(VIC_CONTROL_Y, CONTROL_Y_NORMAL);
    figure_sample();
}

static void draw_two_digits(uint8_t cell)
{
    for (code = '0'; count >= 10; ++code) {
        count -= 10;
    }
    c64_screen[cell] = code;
    count |= '0';
    (c64_screen + 1)[cell] = count;
}

void draw_init(void)
{
    memcpy(c64_charset + (uint16_t)(GLYPH_KEY * GLYPH_SIZE), art_key, sizeof art_key);
    memcpy(c64_shapes, art_player, sizeof art_player);
    c64_sprite_pointers[0] = SHAPE_POINTER(0);
    vic_write(VIC_SPRITE_COLOUR, WHITE);
    vic_write(VIC_SPRITE_ENABLE, 1);

    text_print(c64_screen, "R  C  ,   L      W      K  V");
    c64_fill(c64_colour + MESSAGE_CELL, YELLOW, SCREEN_COLUMNS);
    figure_place(FIGURE_LAST, HUD_LAST);
    figure_place(FIGURE_WORST, HUD_WORST);
    figure_place(FIGURE_VERDICT, HUD_VERDICT);
    shown_room = shown_keys = shown_column = shown_row = NOT_SHOWN;
}

void game_draw(void)
{
    vic_write(VIC_SPRITE_X, (uint8_t)(game.x + SPRITE_LEFT));
    vic_write(VIC_SPRITE_Y, (uint8_t)(game.y + SPRITE_TOP + 8));
    if (shown_room != game.room) {
        draw_room();
    }
    if (shown_keys != game.keys) {
        draw_keys();
        draw_score();
    }
    count = PLAYER_COLUMN;
    if (shown_column != count) {
        shown_column = count;
        vic_write(VIC_SPRITE_X_HIGH, count >= (256 - SPRITE_LEFT) / 8);
        draw_two_digits(HUD_COLUMN);
    }
    count = game.y >> 3;
    if (shown_row != count) {
        shown_row = count;
        draw_two_digits(HUD_ROW);
    }
}
