/* Running, jumping, and what a player runs into. */
#include <twin64/decimal.h>
#include <twin64/scroll.h>

#include "platformer.h"

enum {
    RUN_SPEED = 2,
    LAST_Y = LEVEL_ROWS * TILE_PIXELS - PLAYER_HEIGHT - 4, /* any lower is down a pit */
    ARC_BOUNCE = 5,
    ARC_TOP = 16,
    ARC_END = 27
};

/* Pixels for each frame of a jump: up until ARC_TOP, and then down. */
static const uint8_t arc[ARC_END + 1] = {4, 4, 4, 4, 3, 3, 3, 3, 2, 2, 2, 2, 1, 1,
                                         1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4};

/* On the first ground that there is at that x. */
void player_place(struct player_item *player, uint16_t left)
{
    uint8_t top = 0;

    while (top < LAST_Y - TILE_PIXELS &&
           !(tiles_under(left, top + PLAYER_HEIGHT, PLAYER_WIDTH, 1) & TILE_SOLID)) {
        top += TILE_PIXELS;
    }
    player->x = left;
    player->y = top;
    player->arc = ARC_TOP;
    player->pose = POSE_STAND;
    player->facing = FACING_RIGHT;
    player->holds_jump = 1;
}

void player_join(struct player_item *player, const struct player_item *other)
{
    *player = *other;
    player->holds_jump = 1;
}

uint8_t player_is_falling(const struct player_item *player)
{
    return player->pose == POSE_JUMP && player->arc >= ARC_TOP;
}

void player_bounce(struct player_item *player)
{
    player->arc = ARC_BOUNCE;
}

/*
 * The player that is moving, where cc65 reaches it fastest. This is the hot path of the rules, so
 * it looks at a corner's tile directly, and not through tiles_under.
 */
ZERO_PAGE(static uint16_t x; static uint8_t y; static uint8_t step;)
ZERO_PAGE(static uint8_t column; static uint8_t row; static uint8_t tags;)

static uint8_t tag_here(void)
{
    static const uint8_t *const rows[LEVEL_ROWS] = {
        game.map[0], game.map[1], game.map[2], game.map[3], game.map[4], game.map[5], game.map[6]};
    static const uint8_t *tiles;
    uint8_t tile;

    tiles = rows[row];
    tile = tiles[column];
    return world_tile_tags[tile];
}

/* In `column`, beside the player. */
static uint8_t is_wall(void)
{
    row = y >> 4;
    tags = tag_here();
    if (y & (TILE_PIXELS - 1)) {
        ++row;
        tags |= tag_here();
    }
    return tags & TILE_SOLID;
}

/* In `row`, above or below the player. */
static uint8_t is_floor(void)
{
    column = (uint8_t)(x >> 4);
    tags = tag_here();
    if ((uint8_t)((uint8_t)x & (TILE_PIXELS - 1)) > TILE_PIXELS - PLAYER_WIDTH) {
        ++column;
        tags |= tag_here();
    }
    return tags & TILE_SOLID;
}

/* Neither player can leave the view. */
static void run_right(void)
{
    column = (uint8_t)((uint16_t)(x + PLAYER_WIDTH) >> 4);
    if ((uint16_t)(x - game.camera) < SCROLL_WIDTH - PLAYER_WIDTH && !is_wall()) {
        x += RUN_SPEED;
    }
}

static void run_left(void)
{
    column = (uint8_t)((uint16_t)(x - 1) >> 4);
    if (x > game.camera && !is_wall()) {
        x -= RUN_SPEED;
    }
}

static void rise(void)
{
    const uint8_t higher = (uint8_t)(y - arc[step]);

    row = higher >> 4;
    if (higher > y || is_floor()) {
        step = ARC_TOP;
    } else {
        y = higher;
        ++step;
    }
}

/* Returns whether the player is then on the ground. */
static uint8_t fall(void)
{
    y += arc[step];
    row = (uint8_t)(y + (PLAYER_HEIGHT - 1)) >> 4;
    if (y > LAST_Y) {
        enter_mode(MODE_HURT);
    } else if (is_floor()) {
        y &= (uint8_t) ~(TILE_PIXELS - 1); /* onto the tile, since a player is one tile high */
        step = ARC_TOP;
        return 1;
    } else if (step != ARC_END) {
        ++step;
    }
    return 0;
}

void player_move(register struct player_item *player, uint8_t joy)
{
    const uint8_t wants_jump = joy & (JOY_FIRE | JOY_UP);
    uint8_t pose = POSE_RUN;

    x = player->x;
    y = player->y;
    step = player->arc;
    if (joy & JOY_RIGHT) {
        run_right();
        player->facing = FACING_RIGHT;
    } else if (joy & JOY_LEFT) {
        run_left();
        player->facing = FACING_LEFT;
    } else {
        pose = POSE_STAND;
    }
    if (wants_jump && !player->holds_jump && player->pose != POSE_JUMP) {
        step = 0;
        game.events |= EVENT_JUMP;
    }
    if (step < ARC_TOP) {
        rise();
        pose = POSE_JUMP;
    } else if (!fall()) {
        pose = POSE_JUMP;
    }
    player->x = x;
    player->y = y;
    player->arc = step;
    player->pose = pose;
    player->holds_jump = wants_jump;
}

/* The tile that the middle of the player is in. */
void player_touch_tile(const struct player_item *player)
{
    column = (uint8_t)((uint16_t)(player->x + PLAYER_WIDTH / 2) >> 4);
    row = (uint8_t)(player->y + PLAYER_HEIGHT / 2) >> 4;
    tags = tag_here();
    if (tags & TILE_GEM) {
        game.gem_column = column;
        game.gem_row = row;
        game.map[row][column] = WORLD_TILE_SKY;
        decimal_add(game.gems, DECIMAL_ONES, 1);
        game.events |= EVENT_GEM;
    } else if (tags & TILE_DEADLY) {
        enter_mode(MODE_HURT);
    } else if (tags & TILE_GOAL) {
        enter_mode(MODE_LEVEL_WON);
    }
}
