/*
 * The swarm. Each object has a place on a Lissajous figure, whose middle sways about the screen,
 * until it leaves to hunt the ship.
 */
#include "swarm.h"

enum {
    FIGURE_LEFT = 10,
    FIGURE_TOP = 6,
    SWAY_FRAMES = 4,
    HUNT_FRAMES = 64, /* between chances to leave, so that hunters come one by one */
    /* Of two boxes that touch: how many places one can have, across and down. */
    REACH_X = SPRITE_WIDTH + VCS_MISSILE_WIDTH - 1,
    REACH_Y = SPRITE_HEIGHT + 1
};

/* Every object becomes a spark, for long enough that the ship can get clear. */
void flock_gather(void)
{
    uint8_t object;

    game.hunters = 0;
    for (object = 0; object != VCS_OBJECTS; ++object) {
        game.mood[object] = MOOD_ARRIVING;
        game.object_look[object] = LOOK_SPARK;
    }
}

/* A macro, since move_half has no cycles for a call. */
#define TOWARDS(from, to, stride) \
    ((from) < (to) ? (uint8_t)((from) + (stride)) : (uint8_t)((from) - (stride)))

/*
 * There is time for half of the objects: the even ones in one frame, and the odd in the next. This
 * is the hot path, with over half of a step's cycles, and its locals take all 7 bytes.
 */
static void move_half(void)
{
    uint8_t stride = data.wave_pace[game.wave];
    /* The figure is 76 pixels by 152 scanlines. It sways 56 across, and twice as often 19 down. */
    uint8_t left = data.sine[game.sway] >> 2;
    uint8_t top = (uint8_t)(game.sway << 1);
    uint8_t angle_x = game.angle_x;
    uint8_t angle_y = game.angle_y;
    uint8_t object = game.tick & 1;
    uint8_t place;

    stride &= game.tick;
    stride = stride ? 2 : 1;
    left = (uint8_t)((uint8_t)((uint8_t)(left >> 1) + left) + FIGURE_LEFT);
    top = (uint8_t)((uint8_t)(data.sine[top] >> 3) + FIGURE_TOP);
    if (object) {
        angle_x += data.wave_spacing_x[game.wave];
        angle_y += data.wave_spacing_y[game.wave];
    }
    do {
        if (game.mood[object] <= MOOD_ARRIVING) {
            place = (uint8_t)((uint8_t)(data.sine[angle_x] >> 1) + left);
            game.object_x[object] = place;
            place = (uint8_t)(data.sine[angle_y] + top);
            game.object_y[object] = place;
        } else if (game.mood[object] == MOOD_HUNTING) {
            place = TOWARDS(game.object_x[object], game.player_x, stride);
            game.object_x[object] = place;
            place = TOWARDS(game.object_y[object], game.player_y, stride);
            game.object_y[object] = place;
        }
        angle_x = (uint8_t)(data.wave_double_spacing_x[game.wave] + angle_x);
        angle_y = (uint8_t)(data.wave_double_spacing_y[game.wave] + angle_y);
        object += 2;
    } while (object < VCS_OBJECTS);
}

void flock_move(void)
{
    if (!(game.tick & (SWAY_FRAMES - 1))) {
        ++game.sway;
    }
    game.angle_x += data.wave_speed_x[game.wave];
    game.angle_y += data.wave_speed_y[game.wave];
    move_half();
}

static void maybe_start_hunting(uint8_t object)
{
    if (game.lives && !(game.tick & (HUNT_FRAMES - 1)) &&
        data.wave_hunters[game.wave] != game.hunters) {
        ++game.hunters;
        game.mood[object] = MOOD_HUNTING;
        game.object_look[object] = LOOK_HUNTER;
        sound_play(SOUND_HUNTER);
    }
}

/* One object in each frame, which also beats its wings. */
void flock_update_one_mood(void)
{
    const uint8_t object = game.turn ? (uint8_t)(game.turn - 1) : VCS_OBJECTS - 1;
    const uint8_t other_look = game.object_look[object] ^ 1;
    uint8_t mood = game.mood[object];

    game.turn = object;
    game.object_look[object] = other_look;
    if (mood == MOOD_CIRCLING) {
        maybe_start_hunting(object);
    } else if (mood != MOOD_HUNTING) {
        --mood;
        game.mood[object] = mood;
        if (mood == MOOD_GONE) {
            game.object_y[object] = VCS_HIDDEN;
        } else if (mood == MOOD_ARRIVING) {
            game.object_look[object] = LOOK_SPARK;
        } else if (mood == MOOD_CIRCLING) {
            const uint8_t wave_look = (uint8_t)((uint8_t)(game.wave << 1) + LOOK_WAVES);

            game.object_look[object] = wave_look;
        }
    }
}

/* A live object that touches the probe, which is a box of a missile's size, or NO_OBJECT. */
uint8_t flock_find_touching(uint8_t probe)
{
    uint8_t object = VCS_OBJECTS;
    uint8_t left;
    uint8_t top;

    if (probe == PROBE_SHIP) {
        left = game.player_x;
        top = (uint8_t)(game.player_y + SHIP_MIDDLE);
    } else {
        left = game.missile_x[probe];
        top = game.missile_y[probe] | 1;
    }
    if (top >= VCS_HIDDEN) {
        return NO_OBJECT;
    }
    left -= SPRITE_WIDTH - 1;
    top -= SPRITE_HEIGHT - 1;
    do {
        --object;
        if ((uint8_t)(game.object_y[object] - top) < REACH_Y &&
            (uint8_t)(game.object_x[object] - left) < REACH_X &&
            !(game.mood[object] & MOOD_COUNT_DOWN)) {
            return object;
        }
    } while (object);
    return NO_OBJECT;
}
