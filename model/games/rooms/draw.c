/* The room, the player and the HUD. Only what has changed is drawn again. */
#include <string.h>

#include <twin64/c64.h>
#include <twin64/runs.h>
#include <twin64/sound.h>
#include <twin64/text.h>

#include "art.h"
#include "rooms.h"

/*
 * The screen is in extended colour mode, where a code's top two bits choose its background. A wall
 * is a space on background 2, so one register colours them all and colour RAM never changes.
 */
#define CONTROL_Y_ROOMS (CONTROL_Y_NORMAL | CONTROL_Y_EXTENDED)

enum glyph {
    GLYPH_FLOOR = ' ',
    GLYPH_WALL = ' ' | 2 << 6,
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

static const uint8_t door_sound[] = {SOUND_INSTRUMENT(SID_NOISE, 0x35, 0x00),
                                     SOUND_LENGTH(4),
                                     NOTE(C, 4),
                                     SLUR(G, 4),
                                     SLUR(C, 5),
                                     SOUND_END};
static const uint8_t key_sound[] = {SOUND_INSTRUMENT(SID_TRIANGLE, 0x09, 0x09),
                                    SOUND_LENGTH(4),
                                    NOTE(E, 6),
                                    NOTE(B, 6),
                                    SOUND_HOLD,
                                    SOUND_END};
static const uint8_t fanfare[] = {SOUND_INSTRUMENT(SOUND_PULSE(5), 0x08, 0x89),
                                  SOUND_LENGTH(8),
                                  NOTE(G, 4),
                                  NOTE(C, 5),
                                  NOTE(E, 5),
                                  NOTE(G, 5),
                                  SOUND_HOLD,
                                  NOTE(E, 5),
                                  SOUND_LENGTH(32),
                                  NOTE(C, 6),
                                  SOUND_END};

ZERO_PAGE(static uint8_t code; static uint8_t count; static uint8_t at;)
ZERO_PAGE(static uint8_t shown_room; static uint8_t shown_keys;)
ZERO_PAGE(static uint8_t shown_column; static uint8_t shown_row;)

/* The floor is already there, so only walls are written. */
static void draw_walls(void)
{
    register const uint8_t *codes = room_record + RECORD_ROWS;
    register uint8_t *cell = c64_screen + ROOM_CELL;

    at = ROOM_ROWS;
    do {
        while ((count = *codes) != 0) {
            ++codes;
            if (count & RUNS_REPEAT) {
                count &= RUNS_COUNT;
                if (*codes != TILE_FLOOR) {
                    c64_fill(cell, GLYPH_WALL, count);
                }
                ++codes;
                cell += count;
                continue;
            }
            do {
                if (*codes != TILE_FLOOR) {
                    *cell = GLYPH_WALL;
                }
                ++codes;
                ++cell;
            } while (--count);
        }
        ++codes;
    } while (--at);
}

/* Shows `count`, which is below 100, at the HUD's cell `at`. */
static void draw_two_digits(void)
{
    for (code = '0'; count >= 10; ++code) {
        count -= 10;
    }
    c64_screen[at] = code;
    count |= '0';
    (c64_screen + 1)[at] = count;
}

/* The same with no leading zero, for which the HUD leaves a space after it. */
static void draw_count(void)
{
    draw_two_digits();
    if (code == '0') {
        c64_screen[at] = count;
        (c64_screen + 1)[at] = ' ';
    }
}

static void draw_keys(void)
{
    static uint8_t taken;

    taken = game.taken[game.room];
    for (at = 0; at != room_object_count; ++at) {
        /* 40 is 5 times 8, and the first product fits a byte, which cc65 does fast. */
        count = (uint8_t)(object_row[at] * 5);
        code = taken & 1 ? GLYPH_FLOOR : GLYPH_KEY;
        (c64_screen + ROOM_CELL)[(uint16_t)(count * 8 + object_column[at])] = code;
        taken >>= 1;
    }
}

static void draw_taking(void)
{
    shown_keys = game.keys;
    draw_keys();
    count = game.keys;
    at = HUD_KEYS;
    draw_count();
    if (game.keys == data.key_count) {
        text_print(c64_screen + MESSAGE_CELL + 6, "EVERY KEY FOUND. WELL DONE!");
        sound_play(1, fanfare);
    } else {
        sound_play(1, key_sound);
    }
}

/*
 * The VIC-II looks at the display bit just once a frame, above the text. So the screen stays blank
 * for any frame that starts before the room is whole.
 */
static void draw_room(void)
{
    frame_mark_load();
    vic_write(VIC_CONTROL_Y, CONTROL_Y_ROOMS & ~CONTROL_Y_DISPLAY);
    c64_fill(c64_screen + ROOM_CELL, GLYPH_FLOOR, ROOM_ROWS * ROOM_COLUMNS);
    draw_walls();
    draw_keys();
    if (shown_room != NOT_SHOWN) {
        sound_play(0, door_sound);
    }
    shown_room = game.room;
    count = game.room;
    at = HUD_ROOM;
    draw_count();
    vic_write(VIC_BACKGROUND + 2, room_record[RECORD_COLOUR]);
    vic_write(VIC_CONTROL_Y, CONTROL_Y_ROOMS);
    figure_sample();
}

void draw_init(void)
{
    memcpy(c64_charset + (uint16_t)(GLYPH_KEY * GLYPH_SIZE), art_key, sizeof art_key);
    memcpy(c64_shapes, art_player, sizeof art_player);
    c64_sprite_pointers[0] = SHAPE_POINTER(0);
    vic_write(VIC_SPRITE_COLOUR, WHITE);
    vic_write(VIC_SPRITE_ENABLE, 1);

    text_print(c64_screen, "R  C  ,   L      W      K0 V");
    c64_fill(c64_colour + ROOM_CELL, YELLOW, SCREEN_CELLS - ROOM_CELL);
    figure_place(FIGURE_LAST, HUD_LAST);
    figure_place(FIGURE_WORST, HUD_WORST);
    figure_place(FIGURE_VERDICT, HUD_VERDICT);
    shown_room = shown_column = shown_row = NOT_SHOWN;
}

void game_draw(void)
{
    vic_write(VIC_SPRITE_X, (uint8_t)(game.x + SPRITE_LEFT));
    vic_write(VIC_SPRITE_Y, (uint8_t)(game.y + SPRITE_TOP + 8));
    if (shown_room != game.room) {
        draw_room();
    }
    if (shown_keys != game.keys) {
        draw_taking();
    }
    count = PLAYER_COLUMN;
    if (shown_column != count) {
        shown_column = count;
        vic_write(VIC_SPRITE_X_HIGH, count >= (256 - SPRITE_LEFT) / 8);
        at = HUD_COLUMN;
        draw_two_digits();
    }
    count = game.y >> 3;
    if (shown_row != count) {
        shown_row = count;
        at = HUD_ROW;
        draw_two_digits();
    }
    sound_update();
}
