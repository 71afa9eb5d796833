/* What the players and the enemies share: walking the street, being hit, falling and getting up. */
#include "rules.h"

enum {
    DOWN_FRAMES = 40,
    FLOORING_DAMAGE = 5,
    TENS_FOR_A_BLOW = 2
};

void fighter_heal(uint8_t actor)
{
    const uint8_t kind = game.kind[actor];
    const uint8_t full = data.kind_health[kind];

    game.health[actor] = full;
}

/* A step that would leave the street is dropped. An enemy may still walk in from outside it. */
void fighter_walk(uint8_t actor)
{
    const uint8_t spot = SPOT_OF(actor);
    const uint8_t dx = game.dx[actor];
    const uint8_t dy = game.dy[actor];
    const uint8_t next_y = (uint8_t)(game.y[actor] + dy);

    if ((spot <= LEFT_END && dx == GO_LEFT) || (spot >= RIGHT_END && dx == GO_RIGHT)) {
        game.dx[actor] = 0;
    }
    if (next_y < PLANE_TOP || next_y > PLANE_BOTTOM) {
        game.dy[actor] = 0;
    }
    actor_move(actor);
}

static void reward_blow(uint8_t enemy)
{
    game.foe = enemy;
    decimal_add(game.score, DECIMAL_TENS, TENS_FOR_A_BLOW);
    if (!game.health[enemy]) {
        const uint8_t kind = game.kind[enemy];

        decimal_add(game.score, DECIMAL_HUNDREDS, data.kind_hundreds[kind]);
    }
}

/* He goes the way that the blow does, and turns to face it. */
static void stagger(uint8_t actor, uint8_t attacker)
{
    game.dy[actor] = 0;
    if (game.facing[attacker] == FACING_RIGHT) {
        game.dx[actor] = GO_RIGHT;
        game.facing[actor] = FACING_LEFT;
    } else {
        game.dx[actor] = GO_LEFT;
        game.facing[actor] = FACING_RIGHT;
    }
}

void fighter_take_hit(uint8_t actor, uint8_t attacker)
{
    const uint8_t own_kind = game.kind[actor];
    const uint8_t his_kind = game.kind[attacker];
    uint8_t health = game.health[actor];
    uint8_t damage = data.kind_damage[his_kind];
    uint8_t is_floored = damage >= FLOORING_DAMAGE;

    if (IS_PLAYER(actor)) {
        damage += game.fury;
        game.events |= EVENT_HURT;
    } else if (IS_PLAYER(attacker) && CHAIN_OF(attacker) == CHAIN_KICK) {
        damage += damage;
        is_floored = 1;
    }
    health = health > damage ? (uint8_t)(health - damage) : 0;
    game.health[actor] = health;
    game.attack[actor] = 0;
    if (IS_PLAYER(attacker) && game.phase != PHASE_OVER) {
        reward_blow(actor);
    }
    if (is_floored || !health) {
        ENTER_MODE(actor, MODE_FLYING, FLYING_FRAMES);
        stagger(actor, attacker);
        game.events |= EVENT_FALL;
    } else if (data.kind_reel[own_kind]) {
        ENTER_MODE(actor, MODE_REELING, data.kind_reel[own_kind]);
        stagger(actor, attacker);
    }
}

static void stand(uint8_t actor)
{
    if (IS_PLAYER(actor)) {
        game.mode[actor] = MODE_FREE;
    } else {
        enemy_choose_flank(actor);
    }
}

static void end_mode(uint8_t actor)
{
    switch (game.mode[actor]) {
    case MODE_ABSENT:
        enemy_enter(actor);
        break;
    case MODE_WINDING_UP:
        actor_attack(actor);
        game.mode[actor] = MODE_LUNGING;
        break;
    case MODE_LUNGING:
        enemy_roam(actor);
        break;
    case MODE_FLYING:
        ENTER_MODE(actor, MODE_DOWN, DOWN_FRAMES);
        break;
    case MODE_DOWN:
        if (game.health[actor]) {
            stand(actor);
        } else if (IS_PLAYER(actor)) {
            player_lose_life(actor);
        } else {
            enemy_rise_or_leave(actor);
        }
        break;
    case MODE_FOOD:
        game.mode[actor] = MODE_ABSENT;
        break;
    default:
        stand(actor);
    }
}

/* For any mode but MODE_FREE. */
void fighter_follow_mode(uint8_t actor)
{
    const uint8_t mode = game.mode[actor];
    const uint8_t attack = game.attack[actor];
    uint8_t timer = game.timer[actor];

    if (attack) {
        if (attack < ATTACK_STRIKES) {
            fighter_walk(actor);
        }
        return;
    }
    if (!timer) {
        end_mode(actor);
        return;
    }
    --timer;
    game.timer[actor] = timer;
    if (mode == MODE_ROAMING) {
        enemy_walk(actor);
    } else if (mode == MODE_FLYING) {
        fighter_walk(actor);
    } else if (mode == MODE_FOOD) {
        player_try_food(PLAYER, actor);
        if (IS_PLAYER(PARTNER)) {
            player_try_food(PARTNER, actor);
        }
    }
}
