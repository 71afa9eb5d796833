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

/* From an enemy picked at random, if that one is in a place to drop it. */
static void drop(uint8_t bomb)
{
    const uint8_t enemy = random_byte(game.random) & 15;
    const uint8_t ship_column = SHIP_COLUMN;
    uint8_t drift = 0;
    uint8_t column;
    uint8_t y;

    if (enemy >= game.wave_size || game.enemy_active[enemy] != ENEMY_FLYING ||
        game.enemy_explode[enemy]) {
        return;
    }
    y = game.enemy_y[enemy];
    if (!box_holds8(FIRST_BOMBER_Y, BOMBER_LINES, y)) {
        return;
    }
    column = enemy_column(enemy);
    if (!box_near8(column, ship_column, STRAIGHT_COLUMNS)) {
        drift = column < ship_column ? 1 : (uint8_t)-1;
    }
    game.bomb_y[bomb] = y;
    game.bomb_column[bomb] = column;
    game.bomb_drift[bomb] = drift;
    game.bomb_timer = game.bomb_wait;
}

void bombs_move(void)
{
    const uint8_t ship_column = SHIP_COLUMN;
    uint8_t free_bomb = MAX_BOMBS;
    uint8_t bomb;

    for (bomb = 0; bomb != data.bomb_count; ++bomb) {
        uint8_t y = game.bomb_y[bomb];
        uint8_t column = game.bomb_column[bomb];

        if (!y) {
            free_bomb = bomb;
            continue;
        }
        y += BOMB_SPEED;
        if (game.phase & 1) {
            column = (uint8_t)(game.bomb_drift[bomb] + column);
        }
        if (y > LAST_Y || column < MIN_X / 2 || column > MAX_X / 2) {
            y = 0;
        } else if (box_near8(y, game.player_y, BOMB_REACH_Y) && game.player_alive && !game.safety &&
                   box_near8(column, ship_column, BOMB_REACH_COLUMNS)) {
            y = 0;
            ship_destroy();
        }
        game.bomb_y[bomb] = y;
        game.bomb_column[bomb] = column;
    }
    if (game.bomb_timer) {
        --game.bomb_timer;
    } else if (game.bomb_wait && game.player_alive && free_bomb != MAX_BOMBS) {
        drop(free_bomb);
    }
}
