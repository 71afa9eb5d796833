/* The player's ship and its bullets. */
#include "shmup.h"

enum {
    START_X = 160,
    START_Y = 220,
    SHIP_SPEED = 2,
    SHIP_EXPLODE_FRAMES = 24,
    MUZZLE = 22, /* a bullet starts so far above the ship */
    BULLET_MIN_Y = 50
};

ZERO_PAGE(static uint8_t bullet; static uint8_t value;)

void ship_place(void)
{
    game.player_x = START_X;
    game.player_y = START_Y;
}

/* Several things may hit it in one frame, and take one life between them. */
void ship_destroy(void)
{
    if (game.player_alive && game.lives) {
        --game.lives;
    }
    game.player_alive = 0;
    game.player_explode = SHIP_EXPLODE_FRAMES;
    game.events |= EVENT_DEATH;
}

static void fire(void)
{
    for (bullet = 0; game.bullet_active[bullet]; ++bullet) {
    }
    game.bullet_active[bullet] = 1;
    game.bullet_x_lo[bullet] = (uint8_t)game.player_x;
    value = (uint8_t)(game.player_x >> 8);
    game.bullet_x_hi[bullet] = value;
    value = (uint8_t)(game.player_y - MUZZLE);
    game.bullet_y[bullet] = value;
    ++game.bullets_flying;
    game.cooldown = data.cooldown;
    game.events |= EVENT_SHOT;
}

void ship_move(void)
{
    if (input.joy & JOY_LEFT) {
        game.player_x -= SHIP_SPEED;
        if (game.player_x < MIN_X) {
            game.player_x = MIN_X;
        }
    } else if (input.joy & JOY_RIGHT) {
        game.player_x += SHIP_SPEED;
        if (game.player_x > MAX_X) {
            game.player_x = MAX_X;
        }
    }
    /* y is even, as its limits are, so it cannot step over one. */
    if (input.joy & JOY_UP) {
        if (game.player_y != SHIP_MIN_Y) {
            game.player_y -= SHIP_SPEED;
        }
    } else if (input.joy & JOY_DOWN && game.player_y != SHIP_MAX_Y) {
        game.player_y += SHIP_SPEED;
    }
    if (game.safety) {
        --game.safety;
    }
    if (game.cooldown) {
        --game.cooldown;
    } else if (input.joy & JOY_FIRE && game.bullets_flying != BULLETS) {
        fire();
    }
}

#define MOVE_BULLET(nth)                                                        \
    if (game.bullet_active[nth]) {                                              \
        game.bullet_y[nth] = (uint8_t)(game.bullet_y[nth] - data.bullet_speed); \
        if (game.bullet_y[nth] < BULLET_MIN_Y) {                                \
            game.bullet_active[nth] = 0;                                        \
            --game.bullets_flying;                                              \
        }                                                                       \
    }

void bullets_move(void)
{
    EACH_BULLET(MOVE)
}
