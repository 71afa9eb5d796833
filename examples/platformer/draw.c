/* Each frame's picture and sound, in the order in which the beam will want them. */
#include <twin64/animation.h>
#include <twin64/c64.h>
#include <twin64/raster.h>
#include <twin64/scroll.h>
#include <twin64/sound.h>

#include "cast.h"
#include "platformer.h"

enum {
    FIELD_TOP = SPRITE_TOP + 8 * SCREEN_ROWS - LEVEL_ROWS * TILE_PIXELS, /* a sprite's y there */
    SPRITE_PIXELS = 24,
    EFFECTS_VOICE = 2
};

static const uint8_t hop[] = {SOUND_INSTRUMENT(SID_TRIANGLE, 0x06, 0x00),
                              SOUND_LENGTH(3),
                              NOTE(C, 4),
                              SLUR(E, 4),
                              SLUR(A, 4),
                              SOUND_END};
static const uint8_t chime[] = {SOUND_INSTRUMENT(SOUND_PULSE(8), 0x08, 0x00),
                                SOUND_LENGTH(4),
                                NOTE(B, 5),
                                NOTE(E, 6),
                                SOUND_HOLD,
                                SOUND_END};
static const uint8_t crunch[] = {SOUND_INSTRUMENT(SID_NOISE, 0x09, 0x00), SOUND_LENGTH(6),
                                 NOTE(G, 4), SLUR(C, 3), SOUND_END};

/* By a player's pose plus facing. */
static const uint8_t poses[] = {CAST_ANIMATION_STAND_RIGHT, CAST_ANIMATION_RUN_RIGHT,
                                CAST_ANIMATION_JUMP_RIGHT,  CAST_ANIMATION_STAND_LEFT,
                                CAST_ANIMATION_RUN_LEFT,    CAST_ANIMATION_JUMP_LEFT};

/* The next sprite, where cc65 reaches it fastest: arguments would double the cost of all this. */
ZERO_PAGE(static uint8_t sprite; static uint16_t x; static uint8_t y; static uint8_t shape;)
ZERO_PAGE(static uint8_t shown; static uint8_t past_255;) /* a bit for each sprite */

/* The scroller shows both screens, so both need the pointer. */
static void put_sprite(void)
{
    static const uint8_t bits[SPRITE_COUNT] = {1, 2, 4, 8, 16, 32, 64, 128};
    const uint8_t bit = bits[sprite];
    const uint8_t pair = (uint8_t)(sprite << 1);
    const uint8_t low = (uint8_t)x;

    vic_write_nth(VIC_SPRITE_X, pair, low);
    vic_write_nth(VIC_SPRITE_Y, pair, y);
    c64_sprite_pointers[sprite] = shape;
    (c64_screen2 + SCREEN_SPRITE_POINTERS)[sprite] = shape;
    shown |= bit;
    if (x > 255) {
        past_255 |= bit;
    }
}

/* `x` and `y` are still the player's own. */
static void put_player(uint8_t pose)
{
    x -= game.camera;
    x += SCROLL_LEFT - (SPRITE_PIXELS - PLAYER_WIDTH) / 2;
    y += FIELD_TOP;
    shape = (uint8_t)(animation_step(sprite, poses[pose]) + SHAPE_POINTER(0));
    put_sprite();
}

/* A macro, since cc65 is much faster when the player's number is a constant. */
#define DRAW_PLAYER(n)                                           \
    do {                                                         \
        sprite = (n);                                            \
        x = game.player[n].x;                                    \
        y = game.player[n].y;                                    \
        put_player(game.player[n].pose + game.player[n].facing); \
    } while (0)

static void draw_beetles(void)
{
    register const struct beetle_item *beetle = game.beetle;
    const uint16_t offset =
        (uint16_t)(game.patrol + (SCROLL_LEFT - (SPRITE_PIXELS - BEETLE_WIDTH) / 2) - game.camera);

    shape = SHAPE_POINTER(CAST_SPRITE_BEETLE);
    if (game.clock & 8) {
        shape = SHAPE_POINTER(CAST_SPRITE_BEETLE_STEP);
    }
    for (sprite = PLAYERS; sprite != PLAYERS + BEETLES; ++sprite, ++beetle) {
        x = beetle->home_x;
        x += offset;
        if (x < SCROLL_LEFT + SCROLL_WIDTH && beetle->is_alive) {
            y = (uint8_t)(beetle->y + FIELD_TOP);
            put_sprite();
        }
    }
}

static void draw_sprites(void)
{
    shown = past_255 = 0;
    if (game.mode != MODE_TITLE) {
        /* They blink while they are hurt. */
        if (game.mode != MODE_HURT || game.clock & 8) {
            DRAW_PLAYER(0);
            if (game.player[1].is_playing) {
                DRAW_PLAYER(1);
            }
        }
        draw_beetles();
    }
    vic_write(VIC_SPRITE_X_HIGH, past_255);
    vic_write(VIC_SPRITE_ENABLE, shown);
}

static void build_raster_list(void)
{
    raster_begin();
    if (game.mode == MODE_TITLE) {
        raster_write(RASTER_TOP, VIC_MEMORY, MEMORY_BITMAP);
        raster_write(RASTER_TOP, VIC_CONTROL_X, CONTROL_X_NORMAL | CONTROL_X_MULTICOLOUR);
    } else {
        scroll_list(game.camera);
    }
    raster_end();
}

static void show_events(uint8_t events)
{
    if (events & EVENT_GEM) {
        screens_show_gems();
    }
    if (events & EVENT_STOMP || game.mode == MODE_HURT) {
        sound_play(EFFECTS_VOICE, crunch);
    } else if (events & EVENT_GEM) {
        sound_play(EFFECTS_VOICE, chime);
    } else if (events & EVENT_JUMP) {
        sound_play(EFFECTS_VOICE, hop);
    }
}

static uint8_t unshown_events;

void game_draw(void)
{
    uint8_t is_busy = 0;

    if (game.events & EVENT_MODE) {
        screens_show_mode();
    }
    build_raster_list();
    draw_sprites();
    if (game.events & EVENT_GEM) {
        scroll_redraw_tile(game.gem_column, game.gem_row);
    }
    if (game.mode != MODE_TITLE) {
        is_busy = scroll_draw(game.camera);
    }

    /* The scroller's costly frames have no time to start an effect, so it may wait for three. */
    unshown_events |= game.events;
    if (unshown_events && !is_busy) {
        show_events(unshown_events);
        unshown_events = 0;
    }
    sound_update();
}
