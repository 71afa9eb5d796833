/* Power-ups: every so many kills, the wreck leaves a capsule that falls for the ship to catch. */
#include <twin64/box.h>

#include "shmup.h"

enum {
    FALL_SPEED = 2,
    REACH_COLUMNS = 10,
    REACH_Y = 16,
    SHIELD_FRAMES = 250
};

/* A capsule shares its sprite with the comet, so one that is due may wait for a later kill. */
void capsule_count_kill(uint8_t enemy)
{
    if (game.kills != data.kills_per_capsule) {
        ++game.kills;
    }
    if (game.kills != data.kills_per_capsule || game.capsule_y || game.comet_y) {
        return;
    }
    game.kills = 0;
    game.capsule_y = game.enemy_y[enemy];
    game.capsule_column = enemy_column(enemy);
    game.capsule_power = data.powers[game.next_power];
    if (++game.next_power == data.power_count) {
        game.next_power = 0;
    }
}

static void give_power(uint8_t power)
{
    if (power == POWER_RAPID) {
        game.has_rapid_fire = 1;
        game.bullet_speed = (uint8_t)(data.bullet_speed + (data.bullet_speed >> 1));
    } else if (power == POWER_SHIELD) {
        game.safety = SHIELD_FRAMES;
    } else if (game.lives && game.lives != MAX_LIVES) {
        ++game.lives;
    }
    game.events |= EVENT_POWER;
}

void capsule_move(void)
{
    const uint8_t ship_column = SHIP_COLUMN;

    game.capsule_y += FALL_SPEED;
    if (game.capsule_y > LAST_Y) {
        game.capsule_y = 0;
    } else if (game.player_alive && box_near8(game.capsule_y, game.player_y, REACH_Y) &&
               box_near8(game.capsule_column, ship_column, REACH_COLUMNS)) {
        game.capsule_y = 0;
        give_power(game.capsule_power);
    }
}
