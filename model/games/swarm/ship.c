/* The ship and its two missiles. */
#include "swarm.h"

enum {
    MISSILE_SPEED = 3
};

void ship_place(void)
{
    game.player_x = SHIP_LEFT;
    game.player_y = (SHIP_TOP + SHIP_BOTTOM) / 2;
    game.player_look = LOOK_SHIP;
}

static void launch(uint8_t missile)
{
    const uint8_t y = (uint8_t)(game.player_y + SHIP_MIDDLE);
    const uint8_t step = game.player_look == LOOK_SHIP ? MISSILE_SPEED : (uint8_t)-MISSILE_SPEED;

    game.missile_x[missile] = game.player_x;
    game.missile_y[missile] = y;
    game.missile_step[missile] = step;
    game.reload = RELOAD_FRAMES;
    sound_play(SOUND_SHOT);
}

static void fire(void)
{
    if (game.missile_y[0] >= VCS_HIDDEN) {
        launch(0);
    } else if (game.missile_y[1] >= VCS_HIDDEN) {
        launch(1);
    }
}

/* A pixel is wider than a scanline is tall, so it climbs three scanlines in two frames. */
static void climb(void)
{
    if ((input.joy & JOY_UP) && game.player_y > SHIP_TOP) {
        --game.player_y;
    }
    if ((input.joy & JOY_DOWN) && game.player_y < SHIP_BOTTOM) {
        ++game.player_y;
    }
}

void ship_fly(void)
{
    climb();
    if (game.tick & 1) {
        climb();
    }
    if (input.joy & JOY_LEFT) {
        game.player_look = LOOK_SHIP + 1;
        if (game.player_x > SHIP_LEFT) {
            --game.player_x;
        }
    } else if (input.joy & JOY_RIGHT) {
        game.player_look = LOOK_SHIP;
        if (game.player_x < SHIP_RIGHT) {
            ++game.player_x;
        }
    }
    if (game.reload) {
        --game.reload;
    } else if (input.joy & JOY_FIRE) {
        fire();
    }
}

static void move_missile(uint8_t missile)
{
    const uint8_t step = game.missile_step[missile];
    const uint8_t x = (uint8_t)(game.missile_x[missile] + step);

    if (x > VCS_WIDTH - VCS_MISSILE_WIDTH) {
        game.missile_y[missile] = VCS_HIDDEN;
    } else {
        game.missile_x[missile] = x;
    }
}

void ship_move_missiles(void)
{
    move_missile(0);
    move_missile(1);
}
