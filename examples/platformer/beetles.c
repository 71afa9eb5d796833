/* Beetles all walk to and fro in step, each about its place in the map. */
#include <string.h>

#include "platformer.h"

enum {
    PATROL_WIDTH = 32,
    BEETLE_TOP = 6 /* below the top of its tile */
};

/* Each beetle tile becomes a beetle, up to BEETLES of them. */
void beetles_leave_map(void)
{
    struct beetle_item *beetle = game.beetle;
    uint8_t row;
    uint8_t column;

    memset(game.beetle, 0, sizeof game.beetle);
    for (row = 0; row < LEVEL_ROWS; ++row) {
        for (column = 1; column < WORLD_MAP_WIDTH && beetle != game.beetle + BEETLES; ++column) {
            if (game.map[row][column] == WORLD_TILE_BEETLE) {
                game.map[row][column] = WORLD_TILE_SKY;
                beetle->is_alive = 1;
                beetle->home_x = (uint16_t)(column * TILE_PIXELS - PATROL_WIDTH / 2);
                beetle->y = (uint8_t)(row * TILE_PIXELS);
                ++beetle;
            }
        }
    }
    game.patrol = 0;
}

void beetles_patrol(void)
{
    const uint8_t step = (game.clock >> 1) & (2 * PATROL_WIDTH - 1);

    game.patrol = step < PATROL_WIDTH ? step : (uint8_t)(2 * PATROL_WIDTH - step);
}

/* A player who falls on one is rid of it, and any other is hurt. */
static void collide(struct player_item *player, struct beetle_item *beetle)
{
    if (player_is_falling(player)) {
        beetle->is_alive = 0;
        player_bounce(player);
        game.events |= EVENT_STOMP;
    } else {
        enter_mode(MODE_HURT);
    }
}

/* One sum at a time, since cc65 does a longer one on its slow stack. */
void beetles_meet(struct player_item *player)
{
    register struct beetle_item *beetle = game.beetle;
    const uint16_t offset = (uint16_t)(game.patrol + (BEETLE_WIDTH - 1) - player->x);
    const uint8_t feet = (uint8_t)(player->y + (PLAYER_HEIGHT - BEETLE_TOP));
    uint16_t across; /* from the player's left edge to the beetle's right */
    uint8_t top;
    uint8_t left;

    for (left = BEETLES; left != 0; --left, ++beetle) {
        across = beetle->home_x;
        across += offset;
        top = beetle->y;
        if (across < PLAYER_WIDTH + BEETLE_WIDTH - 1 && beetle->is_alive &&
            (uint8_t)(feet - top) < PLAYER_HEIGHT) {
            collide(player, beetle);
        }
    }
}
