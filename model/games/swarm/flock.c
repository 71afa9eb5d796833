/*
 * The swarm. Each object has a place on a Lissajous figure, whose middle sways about the screen,
 * until it leaves to hunt the ship.
 */
#include "swarm.h"

enum {
    FIGURE_LEFT = 10,
    FIGURE_TOP = 6,
    SWAY_FRAMES = 4
};

static uint8_t left;
static uint8_t top;
static uint8_t stride;
static uint8_t spacing_x;
static uint8_t spacing_y;

/* Every object becomes a spark, for long enough that the ship can get clear. */
void flock_gather(void)
{
    game.hunters = 0;
    object = VCS_OBJECTS;
    do {
        --object;
        game.mood[object] = MOOD_ARRIVING;
        game.object_look[object] = LOOK_SPARK;
    } while (object);
}

static void hunt(void)
{
    value = game.object_x[object];
    if (value < game.player_x) {
        value += stride;
    } else {
        value -= stride;
    }
    game.object_x[object] = value;
    value = game.object_y[object];
    if (value < game.player_y) {
        value += stride;
    } else {
        value -= stride;
    }
    game.object_y[object] = value;
}

/* The figure is 76 pixels by 152 scanlines. It sways 56 across, and twice as often 19 down. */
static void turn_figure(void)
{
    if (!(game.tick & (SWAY_FRAMES - 1))) {
        ++game.sway;
    }
    value = data.sine[game.sway] >> 2;
    left = (uint8_t)((uint8_t)(value >> 1) + value);
    left += FIGURE_LEFT;
    value = (uint8_t)(game.sway << 1);
    top = (uint8_t)((uint8_t)(data.sine[value] >> 3) + FIGURE_TOP);
    game.angle_x += data.wave_speed_x[game.wave];
    game.angle_y += data.wave_speed_y[game.wave];
}

/* There is time for half of them: the even objects in one frame, and the odd in the next. */
void flock_move(void)
{
    turn_figure();
    stride = data.wave_pace[game.wave];
    stride &= game.tick;
    stride = stride ? 2 : 1;
    at_x = game.angle_x;
    at_y = game.angle_y;
    spacing_x = data.wave_spacing_x[game.wave];
    spacing_y = data.wave_spacing_y[game.wave];
    object = game.tick & 1;
    if (object) {
        at_x += spacing_x;
        at_y += spacing_y;
    }
    spacing_x += spacing_x;
    spacing_y += spacing_y;
    do {
        if (game.mood[object] <= MOOD_ARRIVING) {
            value = (uint8_t)((uint8_t)(data.sine[at_x] >> 1) + left);
            game.object_x[object] = value;
            value = (uint8_t)(data.sine[at_y] + top);
            game.object_y[object] = value;
        } else if (game.mood[object] == MOOD_HUNTING) {
            hunt();
        }
        at_x += spacing_x;
        at_y += spacing_y;
        object += 2;
    } while (object < VCS_OBJECTS);
}

/* The chance comes once in 64 frames, so that hunters come one by one. */
static void maybe_start_hunting(void)
{
    if (game.lives && !(game.tick & 63) && data.wave_hunters[game.wave] != game.hunters) {
        ++game.hunters;
        game.mood[object] = MOOD_HUNTING;
        game.object_look[object] = LOOK_HUNTER;
        value = SOUND_HUNTER;
        sound_play();
    }
}

/* One object in each frame, which also beats its wings. */
void flock_update_one_mood(void)
{
    if (!game.turn) {
        game.turn = VCS_OBJECTS;
    }
    object = --game.turn;
    value = game.object_look[object] ^ 1;
    game.object_look[object] = value;
    value = game.mood[object];
    if (value == MOOD_CIRCLING) {
        maybe_start_hunting();
    } else if (value != MOOD_HUNTING) {
        --value;
        game.mood[object] = value;
        if (value == MOOD_GONE) {
            game.object_y[object] = VCS_HIDDEN;
        } else if (value == MOOD_ARRIVING) {
            game.object_look[object] = LOOK_SPARK;
        } else if (value == MOOD_CIRCLING) {
            value = (uint8_t)((uint8_t)(game.wave << 1) + LOOK_WAVES);
            game.object_look[object] = value;
        }
    }
}
