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

static void fire(void)
{
    object = 0;
    if (game.missile_y[0] < VCS_HIDDEN) {
        if (game.missile_y[1] < VCS_HIDDEN) {
            return;
        }
        object = 1;
    }
    game.missile_x[object] = game.player_x;
    value = (uint8_t)(game.player_y + SHIP_MIDDLE);
    game.missile_y[object] = value;
    value = MISSILE_SPEED;
    if (game.player_look != LOOK_SHIP) {
        value = (uint8_t)-MISSILE_SPEED;
    }
    game.missile_step[object] = value;
    game.reload = RELOAD_FRAMES;
    value = SOUND_SHOT;
    sound_play();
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

static void move_missile(void)
{
    value = game.missile_step[object];
    value = (uint8_t)(game.missile_x[object] + value);
    if (value > VCS_WIDTH - VCS_MISSILE_WIDTH) {
        game.missile_y[object] = VCS_HIDDEN;
    } else {
        game.missile_x[object] = value;
    }
}

void ship_move_missiles(void)
{
    object = 0;
    move_missile();
    object = 1;
    move_missile();
}
