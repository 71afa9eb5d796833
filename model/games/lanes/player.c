/* The player: the joystick, food and lives. */
#include <twin64/box.h>

#include "rules.h"

enum {
    FOOD_HEALTH = 8,
    FOOD_REACH = 7 /* spots, and lines */
};

#define FULL_HEALTH (data.kind_health[data.start_kind[CAST_GAME + PLAYER]])

/* A blow that landed may be cut short, to step away or to follow it with the next of a chain. */
void player_steer(void)
{
    game.dx[PLAYER] = game.dy[PLAYER] = 0;
    if (game.attack[PLAYER] && (game.attack[PLAYER] < ATTACK_RECOVERS || !game.landed[PLAYER] ||
                                game.chain == CHAIN_KICK)) {
        return;
    }
    if (input.joy & JOY_LEFT) {
        game.dx[PLAYER] = GO_LEFT;
        game.facing[PLAYER] = FACING_LEFT;
    } else if (input.joy & JOY_RIGHT) {
        game.dx[PLAYER] = GO_RIGHT;
        game.facing[PLAYER] = FACING_RIGHT;
    }
    if (input.joy & JOY_UP) {
        game.dy[PLAYER] = GO_UP;
    } else if (input.joy & JOY_DOWN) {
        game.dy[PLAYER] = GO_DOWN;
    }
    if (input.joy & JOY_FIRE) {
        ++game.chain;
        if (!game.attack[PLAYER]) {
            game.chain = 0;
        }
        actor_attack();
    } else if (input.joy) {
        game.attack[PLAYER] = 0;
        fighter_walk();
    }
}

/* `actor` is the food. */
void player_try_food(void)
{
    static uint8_t food;
    static uint8_t player;

    food = game.y[actor];
    player = game.y[PLAYER];
    if (game.mode[PLAYER] != MODE_FREE || !box_near8(food, player, FOOD_REACH)) {
        return;
    }
    FIND_SPOT(food, actor);
    FIND_SPOT(player, PLAYER);
    if (box_near8(food, player, FOOD_REACH)) {
        game.mode[actor] = MODE_ABSENT;
        game.timer[actor] = 0;
        game.health[PLAYER] += FOOD_HEALTH;
        if (game.health[PLAYER] > FULL_HEALTH) {
            game.health[PLAYER] = FULL_HEALTH;
        }
        game.events |= EVENT_HEAL;
    }
}

/* With no life left he stays down, and this is called on every frame. */
void player_lose_life(void)
{
    if (!game.lives) {
        return;
    }
    if (--game.lives) {
        game.health[PLAYER] = FULL_HEALTH;
        game.mode[PLAYER] = MODE_FREE;
        game.events |= EVENT_HEAL;
        return;
    }
    if (decimal_is_less(game.best, game.score)) {
        decimal_copy(game.best, game.score);
    }
    phase_enter(PHASE_OVER);
}
