/* The actors. The nearest gets the lowest sprites, since the VIC-II puts those in front. */
#include <string.h>

#include "draw.h"

enum {
    SPRITE_HEIGHT = 21,
    ROW_SIZE = 3,
    SHAPES = sizeof art_people / SHAPE_SIZE, /* facing right; their mirror images follow */
    FOOD_BLINKS_BELOW = 64,
    BLINK = 4 /* a bit of a timer */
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
    POSE_FOOD
};

#define SHAPE(name) SHAPE_POINTER(ART_PEOPLE_##name)

/* By pose. A shift is forwards, in spots, and `upper_rise` is from the feet to the sprite's top. */
// clang-format off
static const uint8_t upper_shape[] = {
    SHAPE(HERO), SHAPE(HERO), SHAPE(HERO), SHAPE(HERO), SHAPE(HERO_WIND_UP),
    SHAPE(HERO_PUNCH), SHAPE(HERO_WIND_UP), SHAPE(HERO_HURT), SHAPE(LYING_HEAD), SHAPE(FOOD)};
static const uint8_t lower_shape[] = {
    SHAPE(LEGS), SHAPE(LEGS), SHAPE(LEGS_STRIDE), SHAPE(LEGS_PASS), SHAPE(LEGS),
    SHAPE(LEGS_LUNGE), SHAPE(LEGS_KICK), SHAPE(LEGS), SHAPE(LYING_LEGS), SHAPE(PLATE)};
static const int8_t upper_shift[] = { 1,  1,  1,  1,  0,  5,  1, -1, -7,  0};
static const int8_t lower_shift[] = { 0,  0,  0,  0,  0,  1,  5,  0,  5,  0};
static const uint8_t upper_rise[] = {42, 41, 41, 42, 41, 40, 41, 41, 21, 21};
// clang-format on

/* By `attack`. */
static const uint8_t attack_poses[] = {POSE_STANCE, POSE_WIND_UP, POSE_WIND_UP, POSE_PUNCH,
                                       POSE_PUNCH,  POSE_WIND_UP, POSE_STANCE};
static const uint8_t small_shapes[] = {
    SHAPE(SMALL),       SHAPE(SMALL_WIND_UP), SHAPE(SMALL_WIND_UP), SHAPE(SMALL_PUNCH),
    SHAPE(SMALL_PUNCH), SHAPE(SMALL_WIND_UP), SHAPE(SMALL)};

static const uint8_t small_colours[ACTORS] = {YELLOW, RED, GREEN, LIGHT_BLUE};

/*
 * This file is the profile's hottest path, and must keep ahead of the beam. So its functions share
 * these, and take no parameters.
 */
ZERO_PAGE(static uint8_t actor; static uint8_t scratch;)
ZERO_PAGE(static uint8_t sprite; static uint8_t place; static uint8_t x_high; static uint8_t shown;)
ZERO_PAGE(static uint8_t pose; static uint8_t feet; static uint8_t spot; static uint8_t kind;)
ZERO_PAGE(static uint8_t upper; static uint8_t lower;)

/* Each row's three bytes change ends, and so do each byte's four pixels. */
static void mirror_shapes(void)
{
    static const uint8_t swapped[] = {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15};
    register const uint8_t *from = art_people;
    register uint8_t *to = c64_shapes + sizeof art_people;

    for (sprite = 0; sprite != SHAPES; ++sprite, ++from, ++to) {
        for (feet = 0; feet != SPRITE_HEIGHT; ++feet, from += ROW_SIZE) {
            place = ROW_SIZE;
            do {
                --place;
                upper = from[place];
                lower = upper & 15;
                upper >>= 4;
                scratch = (uint8_t)(swapped[lower] << 4);
                scratch = (uint8_t)(swapped[upper] + scratch);
                *to = scratch;
                ++to;
            } while (place);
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
        actor = game.order[ACTORS - 1 - (n)];                                                \
        vic_write(VIC_SPRITE_X + 2 * (n), game.x_lo[actor]);                                 \
        vic_write(VIC_SPRITE_Y + 2 * (n), (uint8_t)(game.y[actor] - SPRITE_HEIGHT));         \
        if (game.x_hi[actor]) {                                                              \
            x_high |= 1 << (n);                                                              \
        }                                                                                    \
        pose = game.attack[actor];                                                           \
        if (game.facing[actor]) {                                                            \
            c64_sprite_pointers[n] = (uint8_t)(small_shapes[pose] + SHAPES);                 \
        } else {                                                                             \
            c64_sprite_pointers[n] = small_shapes[pose];                                     \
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

static void choose_upright_pose(void)
{
    pose = game.attack[actor];
    if (pose) {
        pose = attack_poses[pose];
        if (pose == POSE_PUNCH && IS_PLAYER(actor) && CHAIN_OF(actor) == CHAIN_KICK) {
            pose = POSE_KICK;
        }
    } else if (game.stun[actor]) {
        pose = POSE_HURT;
    } else if (game.dx[actor] || game.dy[actor]) {
        pose = game.tick & 8 ? POSE_STRIDE : POSE_PASS;
    } else if (game.tick & 16) {
        pose = POSE_BOB;
    }
}

/* Also sets `feet`, and says whether there is anything to see. */
static uint8_t choose_pose(void)
{
    static const uint8_t arc[FLYING_FRAMES + 1] = {0,  3,  6,  9,  11, 13, 15, 16,
                                                   17, 18, 18, 18, 17, 16, 14, 12};

    feet = game.y[actor];
    scratch = game.mode[actor];
    if (scratch < MODE_WINDING_UP) {
        choose_upright_pose();
        return 1;
    }
    pose = game.timer[actor];
    switch (scratch) {
    case MODE_WINDING_UP:
        pose = POSE_WIND_UP;
        return 1;
    case MODE_REELING:
        pose = POSE_HURT;
        return 1;
    case MODE_FLYING:
        scratch = arc[pose];
        feet -= scratch;
        pose = POSE_LYING;
        return 1;
    case MODE_DOWN:
        scratch = pose & BLINK;
        pose = POSE_LYING;
        return game.health[actor] || !scratch;
    case MODE_FOOD:
        scratch = pose >= FOOD_BLINKS_BELOW || (pose & BLINK);
        pose = POSE_FOOD;
        return scratch;
    default:
        return 0;
    }
}

static void colour_pair(void)
{
    static uint8_t trousers;

    scratch = data.kind_shirt[kind];
    trousers = data.kind_trousers[kind];
    if (game.stun[actor]) {
        scratch = trousers = WHITE;
    } else if (pose == POSE_FOOD) {
        scratch = YELLOW;
        trousers = WHITE;
    }
    vic_write_nth(VIC_SPRITE_COLOUR, sprite, scratch);
    vic_write_nth(VIC_SPRITE_COLOUR + 1, sprite, trousers);
}

/* The upper sprite comes first, so that it lies over the lower. */
static void place_pair(void)
{
    upper = upper_shape[pose];
    lower = lower_shape[pose];
    if (pose < POSE_LYING) {
        upper = (uint8_t)(data.kind_look[kind] + upper);
    }
    if (game.facing[actor]) {
        upper += SHAPES;
        lower += SHAPES;
    }
    c64_sprite_pointers[sprite] = upper;
    (c64_sprite_pointers + 1)[sprite] = lower;

    spot = SPOT_OF(actor);
    upper = (uint8_t)upper_shift[pose];
    lower = (uint8_t)lower_shift[pose];
    if (game.facing[actor]) {
        upper = (uint8_t)(spot - upper);
        lower = (uint8_t)(spot - lower);
    } else {
        upper += spot;
        lower += spot;
    }
    if (upper & 0x80) {
        x_high |= 1;
    }
    if (lower & 0x80) {
        x_high |= 2;
    }
    upper <<= 1;
    lower <<= 1;
    place = (uint8_t)(sprite << 1);
    vic_write_nth(VIC_SPRITE_X, place, upper);
    vic_write_nth(VIC_SPRITE_X + 2, place, lower);

    upper = upper_rise[pose];
    upper = (uint8_t)(feet - upper);
    lower = (uint8_t)(feet - SPRITE_HEIGHT);
    vic_write_nth(VIC_SPRITE_Y, place, upper);
    vic_write_nth(VIC_SPRITE_Y + 2, place, lower);
}

void sprites_draw_tall(void)
{
    static uint8_t rank;

    sprite = SPRITE_COUNT;
    rank = 0;
    do {
        sprite -= 2;
        x_high <<= 2;
        shown <<= 2;
        actor = game.order[rank];
        ++rank;
        if (choose_pose()) {
            kind = game.kind[actor];
            place_pair();
            colour_pair();
            shown |= 3;
        }
    } while (sprite);
    vic_write(VIC_SPRITE_X_HIGH, x_high);
    vic_write(VIC_SPRITE_ENABLE, shown);
}
