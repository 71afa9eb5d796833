/* Which punches land, and the monitor that checks each of them again. */
#include <twin64/box.h>

#include "rules.h"

static uint8_t logged; /* hits in this frame's log */

static void land(uint8_t attacker, uint8_t target)
{
    const uint8_t from_y = game.y[attacker];
    const uint8_t to_y = game.y[target];

    game.landed[attacker] = 1;
    game.stun[target] = STUN_FRAMES;
    game.log_from[logged] = from_y;
    game.log_to[logged] = to_y;
    ++logged;
    decimal_add(game.hits, DECIMAL_ONES, 1);
    game.events |= EVENT_HIT;
    if (game.driver[target] != DRIVER_SCRIPT) {
        fighter_take_hit(target, attacker);
    }
}

/* The players cannot hurt each other. The low byte of x can be 256 out, and the spots tell. */
static void try_target(uint8_t attacker, uint8_t target)
{
    const uint8_t own_spot = SPOT_OF(attacker);
    const uint8_t his_spot = SPOT_OF(target);

    if (!box_near8(own_spot, his_spot, REACH_FAR) || game.mode[target] >= MODE_FLYING) {
        return;
    }
    if (!IS_PLAYER(attacker) || !IS_PLAYER(target)) {
        land(attacker, target);
    }
}

static void try_targets(uint8_t attacker)
{
    const uint8_t attacker_y = game.y[attacker];
    const uint8_t ahead = game.facing[attacker] == FACING_RIGHT ? REACH_NEAR : (uint8_t)-REACH_FAR;
    const uint8_t reach_start = (uint8_t)(game.x_lo[attacker] + ahead);
    uint8_t target;

    for (target = 0; target != ACTORS; ++target) {
        if ((uint8_t)(game.x_lo[target] - reach_start) <= REACH_FAR - REACH_NEAR) {
            const uint8_t target_y = game.y[target];

            if (box_near8(attacker_y, target_y, REACH_Y)) {
                try_target(attacker, target);
            }
        }
    }
}

/* It shares no arithmetic with the gate, so that a fault in either one shows. */
static void check_last_logged(void)
{
    const uint8_t from_y = game.log_from[logged];
    const uint8_t to_y = game.log_to[logged];
    const uint8_t gap = from_y < to_y ? (uint8_t)(to_y - from_y) : (uint8_t)(from_y - to_y);

    if (gap > game.widest) {
        game.widest = gap;
    }
    if (gap > REACH_Y) {
        decimal_add(game.outside, DECIMAL_ONES, 1);
    }
}

#define CLEAR_COUNT(digits) ((digits)[0] = (digits)[1] = (digits)[2] = (digits)[3] = 0)

void hits_clear_counts(void)
{
    CLEAR_COUNT(game.attacks);
    CLEAR_COUNT(game.hits);
    CLEAR_COUNT(game.outside);
    game.widest = 0;
}

/* A hot path, written out for each rank as in actors.c. */
#define STRIKE(rank)                                            \
    do {                                                        \
        const uint8_t attacker = game.order[rank];              \
        if ((uint8_t)(game.attack[attacker] - ATTACK_STRIKES) < \
                ATTACK_RECOVERS - ATTACK_STRIKES &&             \
            !game.landed[attacker]) {                           \
            try_targets(attacker);                              \
        }                                                       \
    } while (0)

void hits_find(void)
{
    STRIKE(0);
    STRIKE(1);
    STRIKE(2);
    STRIKE(3);
    while (logged) {
        --logged;
        check_last_logged();
    }
}
