/* What the player and the enemies share: walking the street, being hit, falling and getting up. */
#include "rules.h"

enum {
    DOWN_FRAMES = 40,

    FLOORING_DAMAGE = 5
};

ZERO_PAGE(static uint8_t spot; static uint8_t damage; static uint8_t kind;)

/* A step that would leave the street is dropped. An enemy may still walk in from outside it. */
void fighter_walk(void)
{
    FIND_SPOT(spot, actor);
    scratch = game.dx[actor];
    if ((spot <= LEFT_END && scratch == GO_LEFT) || (spot >= RIGHT_END && scratch == GO_RIGHT)) {
        game.dx[actor] = 0;
    }
    scratch = game.dy[actor];
    scratch = (uint8_t)(game.y[actor] + scratch);
    if (scratch < PLANE_TOP || scratch > PLANE_BOTTOM) {
        game.dy[actor] = 0;
    }
    actor_move();
}

static void reward_player(void)
{
    game.foe = actor;
    decimal_add(game.score, DECIMAL_TENS, 2);
    if (!game.health[actor]) {
        decimal_add(game.score, DECIMAL_HUNDREDS, data.kind_hundreds[kind]);
    }
}

static void stagger(uint8_t away)
{
    game.dx[actor] = away;
    game.dy[actor] = 0;
    SET(game.facing, away == GO_RIGHT ? FACING_LEFT : FACING_RIGHT);
}

void fighter_take_hit(uint8_t attacker)
{
    static uint8_t is_floored;

    kind = game.kind[attacker];
    damage = data.kind_damage[kind];
    is_floored = damage >= FLOORING_DAMAGE;
    if (actor == PLAYER) {
        damage += game.fury;
        game.events |= EVENT_HURT;
    } else if (attacker == PLAYER && game.chain == CHAIN_KICK) {
        damage += damage;
        is_floored = 1;
    }
    if (game.health[actor] <= damage) {
        damage = game.health[actor];
        is_floored = 1;
    }
    SET(game.health, game.health[actor] - damage);
    game.attack[actor] = 0;
    kind = game.kind[actor];
    if (attacker == PLAYER) {
        reward_player();
    }
    if (is_floored) {
        ENTER(MODE_FLYING, FLYING_FRAMES);
        game.events |= EVENT_FALL;
    } else if (data.kind_reel[kind]) {
        ENTER(MODE_REELING, data.kind_reel[kind]);
    } else {
        return;
    }
    stagger(game.facing[attacker] == FACING_RIGHT ? GO_RIGHT : GO_LEFT);
}

static void stand(void)
{
    if (actor == PLAYER) {
        game.mode[PLAYER] = MODE_FREE;
    } else {
        enemy_choose_flank();
    }
}

static void end_mode(void)
{
    switch (game.mode[actor]) {
    case MODE_ABSENT:
        enemy_enter();
        break;
    case MODE_WINDING_UP:
        actor_attack();
        game.mode[actor] = MODE_LUNGING;
        break;
    case MODE_LUNGING:
        enemy_roam();
        break;
    case MODE_FLYING:
        ENTER(MODE_DOWN, DOWN_FRAMES);
        break;
    case MODE_DOWN:
        if (game.health[actor]) {
            stand();
        } else if (actor == PLAYER) {
            player_lose_life();
        } else {
            enemy_leave();
        }
        break;
    case MODE_FOOD:
        game.mode[actor] = MODE_ABSENT;
        break;
    default:
        stand();
    }
}

void fighter_step(void)
{
    if (game.mode[actor] == MODE_FREE) {
        if (actor == PLAYER) {
            player_steer();
        } else {
            enemy_close_in();
        }
        return;
    }
    if (game.attack[actor]) {
        if (game.attack[actor] < ATTACK_STRIKES) {
            fighter_walk();
        }
        return;
    }
    if (!game.timer[actor]) {
        end_mode();
        return;
    }
    SET(game.timer, game.timer[actor] - 1);
    scratch = game.mode[actor];
    if (scratch == MODE_ROAMING) {
        enemy_walk();
    } else if (scratch == MODE_FOOD) {
        player_try_food();
    } else if (scratch == MODE_FLYING) {
        fighter_walk();
    }
}
