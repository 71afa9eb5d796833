/* Catch the falling stars. Each one that you miss costs a life. */
#include <string.h>

#include <twin64/box.h>
#include <twin64/c64.h>
#include <twin64/game.h>
#include <twin64/random.h>
#include <twin64/sound.h>
#include <twin64/text.h>

#include "art.h" /* made from art.json */

#define GAME_SUMMARY "catch the falling stars"

enum {
    STARS = 3,
    LEFT = 24, /* these are sprite positions */
    RIGHT = 248,
    TOP = 58,
    BASKET_Y = 222,
    GROUND = 236
};

/* What data.json sets, as `data`. */
#define GAME_DATA                \
    FIELD(uint8_t, lives)        \
    FIELD(uint8_t, basket_speed) \
    FIELD(uint8_t, points)       \
    FIELD(uint8_t, drop_every)

/* All that the rules remember, as `game`. twin64 compares these fields on every frame. */
#define GAME_STATE                \
    FIELD(uint16_t, score)        \
    FIELD(uint8_t, lives)         \
    FIELD(uint8_t, x)             \
    FIELD(uint8_t, drop_in)       \
    FIELD(uint16_t, random)       \
    ARRAY(uint8_t, star_x, STARS) \
    ARRAY(uint8_t, star_y, STARS) /* 0 for a star that is not falling */

#define GAME_VERDICT          \
    EXPECT(score, game.score) \
    EXPECT(lives, game.lives)
#define GAME_INVARIANTS HOLDS(game.x >= LEFT && game.x <= RIGHT)

#include <twin64/define.h>

/* ---- The rules: they read `input` and `data`, and change `game` and nothing else. ---- */

static void start(void)
{
    memset(game.star_y, 0, sizeof game.star_y);
    game.score = 0;
    game.lives = data.lives;
    game.x = (LEFT + RIGHT) / 2;
}

static void move_basket(void)
{
    if (input.joy & JOY_LEFT) {
        game.x = game.x > LEFT + data.basket_speed ? (uint8_t)(game.x - data.basket_speed) : LEFT;
    } else if (input.joy & JOY_RIGHT) {
        game.x = game.x + data.basket_speed < RIGHT ? (uint8_t)(game.x + data.basket_speed) : RIGHT;
    }
}

static void catch_star(uint8_t star)
{
    game.star_y[star] = 0;
    game.score += data.points;
}

static void move_star(uint8_t star)
{
    if (game.star_y[star] == 0) {
        if (game.drop_in == 0) {
            game.drop_in = data.drop_every;
            game.star_x[star] = (uint8_t)(LEFT + random_pick(game.random, RIGHT - LEFT));
            game.star_y[star] = TOP;
        }
        return;
    }
    ++game.star_y[star];
    if (game.score >= 200) {
        ++game.star_y[star];
    }
    if (game.star_y[star] >= BASKET_Y - 8 && box_near8(game.star_x[star], game.x, 16)) {
        catch_star(star);
    } else if (game.star_y[star] >= GROUND && game.lives != 0) {
        game.star_y[star] = 0;
        --game.lives;
    }
}

void game_step(void)
{
    uint8_t star;

    if (game.lives == 0) {
        if (input.joy & JOY_FIRE) {
            start();
        }
        return;
    }
    move_basket();
    if (game.drop_in != 0) {
        --game.drop_in;
    }
    for (star = 0; star < STARS; ++star) {
        move_star(star);
    }
}

/* ---- The picture and the sound: they show `game`, and may keep statics of their own. ---- */

static const uint8_t chime[] = {SOUND_INSTRUMENT(SID_TRIANGLE, 0x09, 0x09), SOUND_LENGTH(3),
                                NOTE(G, 5), NOTE(C, 6), SOUND_END};
static const uint8_t thud[] = {SOUND_INSTRUMENT(SID_NOISE, 0x08, 0x00), SOUND_LENGTH(10),
                               NOTE(C, 2), SOUND_END};

static uint16_t shown_score;
static uint8_t shown_lives;

static void draw_panel(void)
{
    shown_score = game.score;
    shown_lives = game.lives;
    text_decimal(c64_screen + SCREEN_CELL(3, 33), game.score, 5);
    text_decimal(c64_screen + SCREEN_CELL(7, 33), game.lives, 2);
    text_print(c64_screen + SCREEN_CELL(12, 4),
               game.lives == 0 ? "GAME OVER. PRESS FIRE." : "                      ");
}

void game_draw(void)
{
    uint8_t star;
    uint8_t shown = 1;

    vic_write(VIC_SPRITE_X, game.x);
    for (star = 0; star < STARS; ++star) {
        vic_write_nth(VIC_SPRITE_X + 2, 2 * star, game.star_x[star]);
        vic_write_nth(VIC_SPRITE_Y + 2, 2 * star, game.star_y[star]);
        if (game.star_y[star] != 0) {
            shown |= (uint8_t)(2 << star);
        }
    }
    vic_write(VIC_SPRITE_ENABLE, shown);
    if (game.score != shown_score || game.lives != shown_lives) {
        sound_play(0, game.lives < shown_lives ? thud : chime);
        draw_panel();
    }
    sound_update();
}

void game_init(void)
{
    uint8_t at;

    start();

    memcpy(c64_shapes, art_sprites, sizeof art_sprites);
    c64_sprite_pointers[0] = SHAPE_POINTER(ART_SPRITES_BASKET);
    vic_write(VIC_SPRITE_COLOUR, ORANGE);
    vic_write(VIC_SPRITE_Y, BASKET_Y);
    for (at = 1; at <= STARS; ++at) {
        c64_sprite_pointers[at] = SHAPE_POINTER(ART_SPRITES_STAR);
        vic_write_nth(VIC_SPRITE_COLOUR, at, YELLOW);
    }
    vic_write(VIC_BACKGROUND, BLUE);
    for (at = 0; at < SCREEN_ROWS; ++at) {
        c64_screen[SCREEN_CELL(at, 31)] = ' ' | REVERSE;
        c64_colour[SCREEN_CELL(at, 31)] = BLACK;
    }
    c64_fill(c64_screen + SCREEN_CELL(23, 0), ' ' | REVERSE, 31);
    c64_fill(c64_colour + SCREEN_CELL(23, 0), GREEN, 31);
    c64_fill(c64_screen + SCREEN_CELL(24, 0), ' ' | REVERSE, 31);
    c64_fill(c64_colour + SCREEN_CELL(24, 0), BROWN, 31);
    text_print(c64_screen + SCREEN_CELL(2, 33), "SCORE");
    text_print(c64_screen + SCREEN_CELL(6, 33), "LIVES");
    draw_panel();
}
