/* The actors. The nearest gets the lowest sprites, since the VIC-II puts those in front. */
#include <string.h>

#include "draw.h"

enum {
    SPRITE_HEIGHT = 21,
    ROW_SIZE = 3,
    SHAPES = sizeof art_people / SHAPE_SIZE, /* facing right; their mirror images follow */
    FOOD_BLINKS_BELOW = 64,
    BLINK = 4,       /* a bit of a timer */
    STRIDE_TICK = 8, /* bits of game.tick */
    BOB_TICK = 16
};

/* From POSE_LYING on, every fighter looks the same. */
enum pose {
    POSE_STANCE,
    POSE_BOB,
    POSE_STRIDE,
    POSE_PASS,
    POSE_WIND_UP,
    POSE_PUNCH,
    POSE_KICK,
    POSE_HURT,
    POSE_LYING,
    POSE_FOOD,
    POSE_UNSEEN
};

#define SHAPE(name) SHAPE_POINTER(ART_PEOPLE_##name)

/* By pose. A shift is forwards, in spots, and `upper_rise` is above the lower sprite. */
// clang-format off
static const uint8_t upper_shape[] = {
    SHAPE(HERO), SHAPE(HERO), SHAPE(HERO), SHAPE(HERO), SHAPE(HERO_WIND_UP),
    SHAPE(HERO_PUNCH), SHAPE(HERO_WIND_UP), SHAPE(HERO_HURT), SHAPE(LYING_HEAD), SHAPE(FOOD)};
static const uint8_t lower_shape[] = {
    SHAPE(LEGS), SHAPE(LEGS), SHAPE(LEGS_STRIDE), SHAPE(LEGS_PASS), SHAPE(LEGS),
    SHAPE(LEGS_LUNGE), SHAPE(LEGS_KICK), SHAPE(LEGS), SHAPE(LYING_LEGS), SHAPE(PLATE)};
static const int8_t upper_shift[] = { 1,  1,  1,  1,  0,  5,  1, -1, -7,  0};
static const int8_t lower_shift[] = { 0,  0,  0,  0,  0,  1,  5,  0,  5,  0};
static const uint8_t upper_rise[] = {21, 20, 20, 21, 20, 19, 20, 20,  0,  0};

/* By the frames of a flight that are left. */
static const uint8_t flight_heights[FLYING_FRAMES + 1] = {
    0, 3, 6, 9, 11, 13, 15, 16, 17, 18, 18, 18, 17, 16, 14, 12};
// clang-format on

/* By `attack`. */
static const uint8_t attack_poses[] = {POSE_STANCE, POSE_WIND_UP, POSE_WIND_UP, POSE_PUNCH,
                                       POSE_PUNCH,  POSE_WIND_UP, POSE_STANCE};
static const uint8_t small_shapes[] = {
    SHAPE(SMALL),       SHAPE(SMALL_WIND_UP), SHAPE(SMALL_WIND_UP), SHAPE(SMALL_PUNCH),
    SHAPE(SMALL_PUNCH), SHAPE(SMALL_WIND_UP), SHAPE(SMALL)};

static const uint8_t small_colours[ACTORS] = {YELLOW, RED, GREEN, LIGHT_BLUE};

/* For the whole frame: the pair of sprites that is next, and a bit for each sprite. */
ZERO_PAGE(static uint8_t sprite; static uint8_t x_high;)

/* Its four multicolour pixels, in the other order. */
static uint8_t mirror_byte(uint8_t pixels)
{
    static const uint8_t swapped[] = {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15};
    const uint8_t left = pixels >> 4;
    const uint8_t right = pixels & 15;
    const uint8_t new_left = (uint8_t)(swapped[right] << 4);

    return (uint8_t)(swapped[left] + new_left);
}

static void mirror_shapes(void)
{
    register const uint8_t *from = art_people;
    register uint8_t *to = c64_shapes + sizeof art_people;
    uint8_t shape;
    uint8_t row;
    uint8_t column;

    for (shape = 0; shape != SHAPES; ++shape, ++from, ++to) {
        for (row = 0; row != SPRITE_HEIGHT; ++row, from += ROW_SIZE) {
            for (column = ROW_SIZE; column != 0; ++to) {
                const uint8_t mirrored = mirror_byte(from[--column]);

                *to = mirrored;
            }
        }
    }
}

void sprites_init(void)
{
    memcpy(c64_shapes, art_people, sizeof art_people);
    mirror_shapes();
    vic_write(VIC_SPRITE_MULTICOLOUR, 0xFF);
    vic_write(VIC_SPRITE_SHARED_COLOUR, BLACK);
    vic_write(VIC_SPRITE_SHARED_COLOUR + 1, LIGHT_RED);
}

/* A macro, since cc65 is much faster when the sprite's number is a constant. */
#define DRAW_SMALL(n)                                                                        \
    do {                                                                                     \
        const uint8_t actor = game.order[ACTORS - 1 - (n)];                                  \
        const uint8_t attack = game.attack[actor];                                           \
        vic_write(VIC_SPRITE_X + 2 * (n), game.x_lo[actor]);                                 \
        vic_write(VIC_SPRITE_Y + 2 * (n), (uint8_t)(game.y[actor] - SPRITE_HEIGHT));         \
        if (game.x_hi[actor]) {                                                              \
            x_high |= 1 << (n);                                                              \
        }                                                                                    \
        if (game.facing[actor]) {                                                            \
            c64_sprite_pointers[n] = (uint8_t)(small_shapes[attack] + SHAPES);               \
        } else {                                                                             \
            c64_sprite_pointers[n] = small_shapes[attack];                                   \
        }                                                                                    \
        vic_write(VIC_SPRITE_COLOUR + (n), game.stun[actor] ? WHITE : small_colours[actor]); \
    } while (0)

void sprites_draw_small(void)
{
    x_high = 0;
    DRAW_SMALL(0);
    DRAW_SMALL(1);
    DRAW_SMALL(2);
    DRAW_SMALL(3);
    vic_write(VIC_SPRITE_X_HIGH, x_high);
    vic_write(VIC_SPRITE_ENABLE, (1 << ACTORS) - 1);
}

static uint8_t upright_pose(uint8_t actor)
{
    const uint8_t attack = game.attack[actor];

    if (attack) {
        const uint8_t pose = attack_poses[attack];

        return pose == POSE_PUNCH && IS_PLAYER(actor) && CHAIN_OF(actor) == CHAIN_KICK ? POSE_KICK
                                                                                       : pose;
    }
    if (game.stun[actor]) {
        return POSE_HURT;
    }
    if (game.dx[actor] || game.dy[actor]) {
        return game.tick & STRIDE_TICK ? POSE_STRIDE : POSE_PASS;
    }
    return game.tick & BOB_TICK ? POSE_BOB : POSE_STANCE;
}

static uint8_t choose_pose(uint8_t actor)
{
    const uint8_t mode = game.mode[actor];
    const uint8_t timer = game.timer[actor];

    if (mode < MODE_WINDING_UP) {
        return upright_pose(actor);
    }
    switch (mode) {
    case MODE_WINDING_UP:
        return POSE_WIND_UP;
    case MODE_REELING:
        return POSE_HURT;
    case MODE_FLYING:
        return POSE_LYING;
    case MODE_DOWN:
        return game.health[actor] || !(timer & BLINK) ? POSE_LYING : POSE_UNSEEN;
    case MODE_FOOD:
        return timer >= FOOD_BLINKS_BELOW || (timer & BLINK) ? POSE_FOOD : POSE_UNSEEN;
    default:
        return POSE_UNSEEN;
    }
}

static void colour_pair(uint8_t actor)
{
    const uint8_t kind = game.kind[actor];
    uint8_t shirt = data.kind_shirt[kind];
    uint8_t trousers = data.kind_trousers[kind];

    if (game.stun[actor]) {
        shirt = trousers = WHITE;
    } else if (game.mode[actor] == MODE_FOOD) {
        shirt = YELLOW;
        trousers = WHITE;
    }
    vic_write_nth(VIC_SPRITE_COLOUR, sprite, shirt);
    vic_write_nth(VIC_SPRITE_COLOUR + 1, sprite, trousers);
}

/*
 * The upper sprite comes first, so that it lies over the lower. Returns whether they are to be
 * seen. This is the profile's hottest path, and must keep ahead of the beam, so it is one function.
 */
static uint8_t place_pair(uint8_t actor)
{
    const uint8_t pose = choose_pose(actor);
    const uint8_t registers = (uint8_t)(sprite << 1);
    uint8_t upper; /* shapes */
    uint8_t lower;
    uint8_t upper_x; /* in spots, until they are written */
    uint8_t lower_x;
    uint8_t upper_y;
    uint8_t lower_y;
    uint8_t spot;

    if (pose == POSE_UNSEEN) {
        return 0;
    }
    upper = upper_shape[pose];
    lower = lower_shape[pose];
    if (pose < POSE_LYING) {
        const uint8_t kind = game.kind[actor];

        upper = (uint8_t)(data.kind_look[kind] + upper);
    }
    spot = SPOT_OF(actor);
    upper_x = (uint8_t)upper_shift[pose];
    lower_x = (uint8_t)lower_shift[pose];
    if (game.facing[actor] == FACING_LEFT) {
        upper += SHAPES;
        lower += SHAPES;
        upper_x = (uint8_t)(spot - upper_x);
        lower_x = (uint8_t)(spot - lower_x);
    } else {
        upper_x += spot;
        lower_x += spot;
    }
    c64_sprite_pointers[sprite] = upper;
    (c64_sprite_pointers + 1)[sprite] = lower;

    if (upper_x & 0x80) {
        x_high |= 1;
    }
    if (lower_x & 0x80) {
        x_high |= 2;
    }
    upper_x <<= 1;
    lower_x <<= 1;
    vic_write_nth(VIC_SPRITE_X, registers, upper_x);
    vic_write_nth(VIC_SPRITE_X + 2, registers, lower_x);

    lower_y = (uint8_t)(game.y[actor] - SPRITE_HEIGHT);
    if (game.mode[actor] == MODE_FLYING) {
        const uint8_t frames_left = game.timer[actor];
        const uint8_t height = flight_heights[frames_left];

        lower_y -= height;
    }
    upper_y = upper_rise[pose];
    upper_y = (uint8_t)(lower_y - upper_y);
    vic_write_nth(VIC_SPRITE_Y, registers, upper_y);
    vic_write_nth(VIC_SPRITE_Y + 2, registers, lower_y);
    return 1;
}

void sprites_draw_tall(void)
{
    uint8_t shown = 0;
    uint8_t rank;

    sprite = SPRITE_COUNT;
    for (rank = 0; rank != ACTORS; ++rank) {
        const uint8_t actor = game.order[rank];

        sprite -= 2;
        x_high <<= 2;
        shown <<= 2;
        if (place_pair(actor)) {
            colour_pair(actor);
            shown |= 3;
        }
    }
    vic_write(VIC_SPRITE_X_HIGH, x_high);
    vic_write(VIC_SPRITE_ENABLE, shown);
}
