/* The room, the player and the HUD. Only what has changed is drawn again. */
#include <string.h>

#include <twin64/c64.h>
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

static uint8_t shown_room;
static uint8_t shown_keys;
static uint8_t shown_column;
static uint8_t shown_row;
static uint8_t announced_room; /* in the HUD, a frame after the room: that frame has no time */

/* Shows a number below 100 in the HUD. */
static void draw_two_digits(uint8_t cell, uint8_t number)
{
    uint8_t tens = '0';
    uint8_t ones = number;

    for (; ones >= 10; ones -= 10) {
        ++tens;
    }
    c64_screen[cell] = tens;
    (c64_screen + 1)[cell] = ones | '0';
}

/* The same with no leading zero, for which the HUD leaves a space after it. */
static void draw_count(uint8_t cell, uint8_t count)
{
    if (count >= 10) {
        draw_two_digits(cell, count);
    } else {
        c64_screen[cell] = count | '0';
        (c64_screen + 1)[cell] = ' ';
    }
}

static void draw_keys(void)
{
    register const struct room_object *key = this_room.objects;
    uint8_t taken = game.taken[game.room];
    uint8_t left;
    uint8_t glyph;

    for (left = this_room.object_count; left != 0; --left) {
        glyph = taken & 1 ? GLYPH_FLOOR : GLYPH_KEY;
        /* 40 is 5 times 8, and cc65 multiplies by those without a loop. */
        (c64_screen + ROOM_CELL)[(uint16_t)(key->row * 5 * 8 + key->column)] = glyph;
        taken >>= 1;
        ++key;
    }
}

static void draw_taking(void)
{
    shown_keys = game.keys;
    draw_keys();
    draw_count(HUD_KEYS, game.keys);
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
    room_unpack(c64_screen + ROOM_CELL, 0, ROOM_ROWS, GLYPH_WALL - TILE_WALL);
    draw_keys();
    shown_room = game.room;
    vic_write(VIC_BACKGROUND + 2, this_room.head->colour);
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
    announced_room = game.room;
    draw_count(HUD_ROOM, game.room);
    shown_room = shown_column = shown_row = NOT_SHOWN;
}

void game_draw(void)
{
    const uint8_t column = PLAYER_COLUMN;
    const uint8_t row = PLAYER_ROW;

    vic_write(VIC_SPRITE_X, (uint8_t)(game.x + SPRITE_LEFT));
    vic_write(VIC_SPRITE_Y, (uint8_t)(game.y + SPRITE_TOP + 8));
    vic_write(VIC_SPRITE_X_HIGH, column >= (256 - SPRITE_LEFT) / 8);
    if (shown_room != game.room) {
        draw_room();
        if (announced_room != game.room) {
            return;
        }
    }
    if (announced_room != game.room) {
        announced_room = game.room;
        draw_count(HUD_ROOM, game.room);
        sound_play(0, door_sound);
    }
    if (shown_keys != game.keys) {
        draw_taking();
    }
    if (shown_column != column) {
        shown_column = column;
        draw_two_digits(HUD_COLUMN, column);
    }
    if (shown_row != row) {
        shown_row = row;
        draw_two_digits(HUD_ROW, row);
    }
    sound_update();
}
