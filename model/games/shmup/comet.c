/*
 * A comet crosses the screen on the ship's own line, from the further side. It cannot be shot, so
 * there is no place in which to sit out a game.
 */
#include <twin64/box.h>

#include "shmup.h"

enum {
    COLUMNS_A_FRAME = 2,
    REACH_COLUMNS = 6,
    REACH_Y = 10
};

static void launch(void)
{
    game.comet_y = game.player_y;
    if (game.player_x < (MIN_X + MAX_X) / 2) {
        game.comet_column = MAX_X / 2;
        game.comet_drift = (uint8_t)-COLUMNS_A_FRAME;
    } else {
        game.comet_column = MIN_X / 2;
        game.comet_drift = COLUMNS_A_FRAME;
    }
    game.comet_timer = data.comet_wait;
    game.events |= EVENT_COMET;
}

static void fly(void)
{
    const uint8_t ship_column = SHIP_COLUMN;

    game.comet_column += game.comet_drift;
    if (game.comet_column < MIN_X / 2 || game.comet_column > MAX_X / 2) {
        game.comet_y = 0;
    } else if (game.player_alive && !game.safety &&
               box_near8(game.comet_y, game.player_y, REACH_Y) &&
               box_near8(game.comet_column, ship_column, REACH_COLUMNS)) {
        game.comet_y = 0;
        ship_destroy();
    }
}

void comet_move(void)
{
    if (game.comet_y) {
        fly();
    } else if (game.player_alive && !--game.comet_timer) {
        launch();
    }
}
