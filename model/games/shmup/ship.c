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
    game.player_alive = game.has_rapid_fire = 0;
    game.bullet_speed = data.bullet_speed;
    game.player_explode = SHIP_EXPLODE_FRAMES;
    game.events |= EVENT_DEATH;
}

static void fire(void)
{
    const uint8_t x_high = (uint8_t)(game.player_x >> 8);
    const uint8_t y = (uint8_t)(game.player_y - MUZZLE);
    uint8_t bullet = 0;

    while (game.bullet_active[bullet]) {
        ++bullet;
    }
    game.bullet_active[bullet] = 1;
    game.bullet_x_lo[bullet] = (uint8_t)game.player_x;
    game.bullet_x_hi[bullet] = x_high;
    game.bullet_y[bullet] = y;
    ++game.bullets_flying;
    game.cooldown = game.has_rapid_fire ? data.cooldown >> 1 : data.cooldown;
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

void bullets_move(void)
{
    uint8_t bullet;

    for (bullet = 0; bullet != BULLETS; ++bullet) {
        if (game.bullet_active[bullet]) {
            const uint8_t y = (uint8_t)(game.bullet_y[bullet] - game.bullet_speed);

            game.bullet_y[bullet] = y;
            if (y < BULLET_MIN_Y) {
                game.bullet_active[bullet] = 0;
                --game.bullets_flying;
            }
        }
    }
}
