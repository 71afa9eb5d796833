/* Lives, waves, hits and the score. */
#include "swarm.h"

#include <twin64/define.h>

enum {
    FIRST_LIVES = 3,
    WRECK_FRAMES = 90,
    CIRCLER_POINTS = 2,
    HUNTER_POINTS = 5,
    WRECK_COLOUR = 0x44,
    PROMPT_X = (VCS_WIDTH - SPRITE_WIDTH) / 2,
    PROMPT_Y = 40,
    PROMPT_BLINK = 0x30, /* bits of game.tick */
    /* Of two boxes that touch: how many places one can have, across and down. */
    REACH_X = SPRITE_WIDTH + VCS_MISSILE_WIDTH - 1,
    REACH_Y = SPRITE_HEIGHT + 1
};

uint8_t object;
uint8_t at_x;
uint8_t at_y;
uint8_t value;

static const uint8_t gauges[MAX_LIVES + 1] = {0x00, 0x80, 0xA0, 0xA8, 0xAA};

static void begin_wave(void)
{
    game.kills_left = data.wave_kills[game.wave];
    game.angle_x = 0;
    game.angle_y = data.wave_phase[game.wave];
    flock_gather();
}

static void begin_game(void)
{
    game.score[0] = game.score[1] = game.score[2] = game.score[3] = 0;
    game.lives = FIRST_LIVES;
    game.wave = 0;
    ship_place();
    begin_wave();
}

/* After the last wave, the later half comes round again. */
static void win_wave(void)
{
    if (++game.wave == data.wave_count) {
        game.wave >>= 1;
    }
    if (game.lives < MAX_LIVES) {
        ++game.lives;
    }
    value = SOUND_WAVE;
    sound_play();
    begin_wave();
}

/* Adds `value`, which is below 10. After 9999 the score starts again. */
static void add_to_score(void)
{
    object = VCS_SCORE_DIGITS;
    do {
        --object;
        value += game.score[object];
        if (value < 10) {
            game.score[object] = value;
            return;
        }
        value -= 10;
        game.score[object] = value;
        value = 1;
    } while (object);
}

/*
 * Finds a live object that touches a box of a missile's size, whose corner is at_x and at_y.
 * Leaves it in `object`, or VCS_OBJECTS if there is none.
 */
static void find_touching(void)
{
    object = VCS_OBJECTS;
    if (at_y >= VCS_HIDDEN) {
        return;
    }
    at_x -= SPRITE_WIDTH - 1;
    at_y -= SPRITE_HEIGHT - 1;
    do {
        --object;
        if ((uint8_t)(game.object_y[object] - at_y) < REACH_Y &&
            (uint8_t)(game.object_x[object] - at_x) < REACH_X &&
            !(game.mood[object] & (MOOD_HUNTING - 1))) {
            return;
        }
    } while (object);
    object = VCS_OBJECTS;
}

static void kill(void)
{
    value = CIRCLER_POINTS;
    if (game.mood[object] == MOOD_HUNTING) {
        --game.hunters;
        value = HUNTER_POINTS;
    }
    game.mood[object] = MOOD_BURST;
    game.object_look[object] = LOOK_BURST;
    add_to_score();
    --game.kills_left;
    value = SOUND_KILL;
    sound_play();
}

static void wreck(void)
{
    --game.lives;
    game.pause = WRECK_FRAMES;
    value = SOUND_WRECK;
    sound_play();
}

/*
 * A missile takes five frames to cross an object, so the two missiles and the ship's middle row are
 * tried in turn. To fit the frame, a hit takes the place of the swarm's move, and a shot that of
 * its change of mood.
 */
static void play(void)
{
    ship_fly();
    if (++game.probe > VCS_MISSILES) {
        game.probe = 0;
    }
    if (game.probe == VCS_MISSILES) {
        at_x = game.player_x;
        at_y = (uint8_t)(game.player_y + SHIP_MIDDLE);
    } else {
        at_x = game.missile_x[game.probe];
        at_y = game.missile_y[game.probe] | 1;
    }
    find_touching();
    if (object == VCS_OBJECTS) {
        flock_move();
        if (game.reload != RELOAD_FRAMES) {
            flock_update_one_mood();
        }
    } else if (game.probe == VCS_MISSILES) {
        wreck();
    } else {
        game.missile_y[game.probe] = VCS_HIDDEN;
        kill();
    }
}

static void lie_wrecked(void)
{
    game.player_look = (uint8_t)((uint8_t)(game.pause >> 3) & 1) | LOOK_BURST;
    game.playfield_colour = WRECK_COLOUR;
    if (--game.pause) {
        flock_move();
        return;
    }
    ship_place();
    flock_gather();
    if (!game.lives) {
        game.player_y = VCS_HIDDEN;
        game.reload = 1;
    }
}

/* Between games the ship's sprite is free, so it shows the prompt, three quarters of the time. */
static void blink_prompt(void)
{
    game.player_look = LOOK_PROMPT;
    game.player_x = PROMPT_X;
    game.player_y = VCS_HIDDEN;
    if (game.tick & PROMPT_BLINK) {
        game.player_y = PROMPT_Y;
    }
}

/* Fire must be let go first, so that the last game's score can be read. */
static void await_fire(void)
{
    if (!(input.joy & JOY_FIRE)) {
        game.reload = 0;
    } else if (!game.reload) {
        begin_game();
        return;
    }
    if (data.look_end[LOOK_PROMPT]) {
        blink_prompt();
    }
    flock_move();
    flock_update_one_mood();
}

void game_init(void)
{
    game.missile_y[0] = game.missile_y[1] = VCS_HIDDEN;
    ship_place();
    if (data.scene_count) {
        scene_begin();
    } else {
        game.player_y = VCS_HIDDEN;
        begin_wave();
    }
}

void game_step(void)
{
    ++game.tick;
    game.playfield_colour = data.wave_colour[game.wave];
    sound_fade();
    ship_move_missiles();
    if (data.scene_count) {
        ship_fly();
        scene_move();
    } else if (game.pause) {
        lie_wrecked();
    } else if (!game.kills_left) {
        win_wave();
    } else if (game.lives) {
        play();
    } else {
        await_fire();
    }
    game.gauge = gauges[game.lives];
}
