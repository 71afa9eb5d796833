/* The boss flies as a wave of three enemies. Its wings stop bullets, and only its core is hurt. */
#include <twin64/chips.h>
#include <twin64/decimal.h>

#include "shmup.h"

enum {
    TENS_FOR_A_HIT = 5,
    THOUSANDS_FOR_THE_BOSS = 5,
    BURN_FRAMES = 90
};

static void destroy(void)
{
    uint8_t part;

    decimal_add(game.score, DECIMAL_THOUSANDS, THOUSANDS_FOR_THE_BOSS);
    for (part = 0; part != BOSS_PARTS; ++part) {
        enemy_explode(part);
        game.enemy_explode[part] = BURN_FRAMES;
    }
}

/* The core glows hotter as it weakens. */
void boss_take_hit(uint8_t part)
{
    if (part != BOSS_CORE || !game.boss_health) {
        return;
    }
    decimal_add(game.score, DECIMAL_TENS, TENS_FOR_A_HIT);
    if (!--game.boss_health) {
        destroy();
    } else if (game.boss_health <= data.boss_health >> 2) {
        game.enemy_colour[BOSS_CORE] = YELLOW;
    } else if (game.boss_health <= data.boss_health >> 1) {
        game.enemy_colour[BOSS_CORE] = LIGHT_RED;
    } else {
        game.enemy_colour[BOSS_CORE] = RED;
    }
}
