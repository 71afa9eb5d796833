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
ZERO_PAGE(static uint16_t x; static uint8_t y; static uint8_t arc_step;)

static const uint8_t *const map_rows[LEVEL_ROWS] = {
    game.map[0], game.map[1], game.map[2], game.map[3], game.map[4], game.map[5], game.map[6]};

/* Whether a column beside the player has a solid tile at its height. */
static uint8_t is_wall(uint8_t column)
{
    const uint8_t row = y >> TILE_SHIFT;
    const uint8_t *tiles = map_rows[row];
    uint8_t tile;

    tiles += column;
    tile = *tiles;
    if (!(world_tile_tags[tile] & TILE_SOLID) && (y & (TILE_PIXELS - 1))) {
        tile = tiles[MAP_COLUMNS];
    }
    return world_tile_tags[tile] & TILE_SOLID;
}

/* The same for a row above or below the player. */
static uint8_t is_floor(uint8_t row)
{
    const uint8_t column = (uint8_t)(x >> TILE_SHIFT);
    const uint8_t *tiles = map_rows[row];
    uint8_t tile;

    tiles += column;
    tile = *tiles;
    if (!(world_tile_tags[tile] & TILE_SOLID) &&
        (uint8_t)((uint8_t)x & (TILE_PIXELS - 1)) > TILE_PIXELS - PLAYER_WIDTH) {
        tile = tiles[1];
    }
    return world_tile_tags[tile] & TILE_SOLID;
}

/* Neither player can leave the view. */
static void run_right(void)
{
    const uint8_t column = (uint8_t)((uint16_t)(x + PLAYER_WIDTH) >> TILE_SHIFT);

    if ((uint16_t)(x - game.camera) < SCROLL_WIDTH - PLAYER_WIDTH && !is_wall(column)) {
        x += RUN_SPEED;
    }
}

static void run_left(void)
{
    const uint8_t column = (uint8_t)((uint16_t)(x - 1) >> TILE_SHIFT);

    if (x > game.camera && !is_wall(column)) {
        x -= RUN_SPEED;
    }
}

static void rise(void)
{
    const uint8_t higher = (uint8_t)(y - arc[arc_step]);

    if (higher > y || is_floor(higher >> TILE_SHIFT)) {
        arc_step = ARC_TOP;
    } else {
        y = higher;
        ++arc_step;
    }
}

/* Returns whether the player is then on the ground. */
static uint8_t fall(void)
{
    y += arc[arc_step];
    if (y > LAST_Y) {
        enter_mode(MODE_HURT);
    } else if (is_floor((uint8_t)(y + (PLAYER_HEIGHT - 1)) >> TILE_SHIFT)) {
        y &= (uint8_t) ~(TILE_PIXELS - 1); /* onto the tile, since a player is one tile high */
        arc_step = ARC_TOP;
        return 1;
    } else if (arc_step != ARC_END) {
        ++arc_step;
    }
    return 0;
}

void player_move(register struct player_item *player, uint8_t joy)
{
    const uint8_t wants_jump = joy & (JOY_FIRE | JOY_UP);
    uint8_t pose = POSE_RUN;

    x = player->x;
    y = player->y;
    arc_step = player->arc;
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
        arc_step = 0;
        game.events |= EVENT_JUMP;
    }
    if (arc_step < ARC_TOP) {
        rise();
        pose = POSE_JUMP;
    } else if (!fall()) {
        pose = POSE_JUMP;
    }
    player->x = x;
    player->y = y;
    player->arc = arc_step;
    player->pose = pose;
    player->holds_jump = wants_jump;
}

/* The tile that the middle of the player is in. */
void player_touch_tile(const struct player_item *player)
{
    const uint8_t column = (uint8_t)((uint16_t)(player->x + PLAYER_WIDTH / 2) >> TILE_SHIFT);
    const uint8_t row = (uint8_t)(player->y + PLAYER_HEIGHT / 2) >> TILE_SHIFT;
    const uint8_t *const tiles = map_rows[row];
    const uint8_t tile = tiles[column];
    const uint8_t tags = world_tile_tags[tile];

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
