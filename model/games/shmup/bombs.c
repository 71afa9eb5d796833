/* What the enemies drop. Like them, a bomb is placed by its column, which is half its x. */
#include <twin64/box.h>
#include <twin64/random.h>

#include "shmup.h"

enum {
    BOMB_SPEED = 3,
    BOMB_REACH_COLUMNS = 4,
    BOMB_REACH_Y = 9,
    FIRST_BOMBER_Y = 50,
    BOMBER_LINES = 120,   /* a lower enemy would leave no time to dodge */
    STRAIGHT_COLUMNS = 16 /* a bomb falls straight if the ship is no further aside */
};

ZERO_PAGE(static uint8_t bomb; static uint8_t y; static uint8_t column; static uint8_t ship_column;)

/* From an enemy picked at random, if that one is in a place to drop it. */
static void drop(void)
{
    static uint8_t enemy;

    enemy = random_byte(game.random) & 15;
    if (enemy >= game.wave_size || game.enemy_active[enemy] != ENEMY_FLYING ||
        game.enemy_explode[enemy]) {
        return;
    }
    y = game.enemy_y[enemy];
    if (!box_holds8(FIRST_BOMBER_Y, BOMBER_LINES, y)) {
        return;
    }
    column = game.enemy_x_lo[enemy] >> 1;
    if (game.enemy_x_hi[enemy]) {
        column |= 0x80;
    }
    game.bomb_y[bomb] = y;
    game.bomb_column[bomb] = column;
    if (box_near8(column, ship_column, STRAIGHT_COLUMNS)) {
        game.bomb_drift[bomb] = 0;
    } else if (column < ship_column) {
        game.bomb_drift[bomb] = 1;
    } else {
        game.bomb_drift[bomb] = (uint8_t)-1;
    }
    game.bomb_timer = game.bomb_wait;
}

static void fall(void)
{
    column = game.bomb_column[bomb];
    if (game.phase & 1) {
        column = (uint8_t)(game.bomb_drift[bomb] + column);
        game.bomb_column[bomb] = column;
    }
    y += BOMB_SPEED;
    if (y > LAST_Y || column < MIN_X / 2 || column > MAX_X / 2) {
        y = 0;
    } else if (box_near8(y, game.player_y, BOMB_REACH_Y) &&
               box_near8(column, ship_column, BOMB_REACH_COLUMNS) && game.player_alive &&
               !game.safety) {
        y = 0;
        ship_destroy();
    }
    game.bomb_y[bomb] = y;
}

void bombs_move(void)
{
    static uint8_t free_bomb;

    ship_column = (uint8_t)(game.player_x >> 1);
    free_bomb = MAX_BOMBS;
    for (bomb = 0; bomb != data.bomb_count; ++bomb) {
        y = game.bomb_y[bomb];
        if (y) {
            fall();
        } else {
            free_bomb = bomb;
        }
    }
    if (game.bomb_timer) {
        --game.bomb_timer;
    } else if (game.bomb_wait && game.player_alive && free_bomb != MAX_BOMBS) {
        bomb = free_bomb;
        drop();
    }
}
