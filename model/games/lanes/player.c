/* The players: their joysticks, food, and the lives that they share. */
#include <twin64/box.h>

#include "rules.h"

enum {
    FOOD_HEALTH = 8,
    FOOD_REACH = 7 /* spots, and lines */
};

static void turn(uint8_t player, uint8_t joy)
{
    if (joy & JOY_LEFT) {
        game.dx[player] = GO_LEFT;
        game.facing[player] = FACING_LEFT;
    } else if (joy & JOY_RIGHT) {
        game.dx[player] = GO_RIGHT;
        game.facing[player] = FACING_RIGHT;
    }
    if (joy & JOY_UP) {
        game.dy[player] = GO_UP;
    } else if (joy & JOY_DOWN) {
        game.dy[player] = GO_DOWN;
    }
}

static void punch(uint8_t player)
{
    const uint8_t chain = game.attack[player] ? (uint8_t)(CHAIN_OF(player) + 1) : 0;

    if (player == PLAYER) {
        game.chain = chain;
    } else {
        game.chain2 = chain;
    }
    actor_attack(player);
}

/* A blow that landed may be cut short, to step away or to follow it with the next of a chain. */
void player_steer(uint8_t player)
{
    const uint8_t joy = player == PLAYER ? input.joy : input.joy2;
    const uint8_t attack = game.attack[player];

    game.dx[player] = 0;
    game.dy[player] = 0;
    if (!joy || game.phase == PHASE_OVER) {
        return;
    }
    if (attack &&
        (attack < ATTACK_RECOVERS || !game.landed[player] || CHAIN_OF(player) == CHAIN_KICK)) {
        return;
    }
    turn(player, joy);
    if (joy & JOY_FIRE) {
        punch(player);
    } else {
        game.attack[player] = 0;
        fighter_walk(player);
    }
}

static void eat(uint8_t player, uint8_t food)
{
    const uint8_t kind = game.kind[player];
    const uint8_t full = data.kind_health[kind];
    const uint8_t health = (uint8_t)(game.health[player] + FOOD_HEALTH);

    game.health[player] = health < full ? health : full;
    ENTER_MODE(food, MODE_ABSENT, 0);
    game.events |= EVENT_HEAL;
}

void player_try_food(uint8_t player, uint8_t food)
{
    const uint8_t player_y = game.y[player];
    const uint8_t food_y = game.y[food];

    if (box_near8(food_y, player_y, FOOD_REACH) && game.mode[player] == MODE_FREE &&
        game.mode[food] == MODE_FOOD) {
        const uint8_t player_spot = SPOT_OF(player);
        const uint8_t food_spot = SPOT_OF(food);

        if (box_near8(food_spot, player_spot, FOOD_REACH)) {
            eat(player, food);
        }
    }
}

/* With no life left he stays down, and this is called on every frame. A won game costs none. */
void player_lose_life(uint8_t player)
{
    if (!game.lives) {
        return;
    }
    if (game.phase == PHASE_WON || --game.lives) {
        fighter_heal(player);
        game.mode[player] = MODE_FREE;
        game.events |= EVENT_HEAL;
    } else {
        phase_end_game(PHASE_OVER);
    }
}
