/* Which punches land, and the monitor that checks each of them again. */
#include <twin64/box.h>

#include "rules.h"

ZERO_PAGE(static uint8_t rank; static uint8_t attacker; static uint8_t logged;)
ZERO_PAGE(static uint8_t attacker_y; static uint8_t target_y; static uint16_t reach_start;)

static void land(void)
{
    game.landed[attacker] = 1;
    game.stun[actor] = STUN_FRAMES;
    game.log_from[logged] = attacker_y;
    game.log_to[logged] = target_y;
    ++logged;
    decimal_add(game.hits, DECIMAL_ONES, 1);
    game.events |= EVENT_HIT;
    if (game.driver[actor] != DRIVER_SCRIPT) {
        fighter_take_hit(attacker);
    }
}

static void try_targets(void)
{
    attacker_y = game.y[attacker];
    reach_start = X_OF(attacker);
    if (game.facing[attacker] == FACING_RIGHT) {
        reach_start += REACH_NEAR;
    } else {
        reach_start -= REACH_FAR;
    }
    actor = 0;
    do {
        target_y = game.y[actor];
        if (actor != attacker && box_near8(attacker_y, target_y, REACH_Y) &&
            game.mode[actor] < MODE_FLYING &&
            box_holds16(reach_start, REACH_FAR - REACH_NEAR + 1, X_OF(actor))) {
            land();
        }
        ++actor;
    } while (actor != ACTORS);
}

/* It shares no arithmetic with the gate, so that a fault in either one shows. */
static void check_log(void)
{
    do {
        --logged;
        attacker_y = game.log_from[logged];
        target_y = game.log_to[logged];
        scratch = (uint8_t)(attacker_y - target_y);
        if (attacker_y < target_y) {
            scratch = (uint8_t)(target_y - attacker_y);
        }
        if (scratch > game.widest) {
            game.widest = scratch;
        }
        if (scratch > REACH_Y) {
            decimal_add(game.outside, DECIMAL_ONES, 1);
        }
    } while (logged);
}

#define CLEAR_COUNT(digits) ((digits)[0] = (digits)[1] = (digits)[2] = (digits)[3] = 0)

void hits_clear_counts(void)
{
    CLEAR_COUNT(game.attacks);
    CLEAR_COUNT(game.hits);
    CLEAR_COUNT(game.outside);
    game.widest = 0;
}

void hits_find(void)
{
    rank = 0;
    do {
        attacker = game.order[rank];
        scratch = game.attack[attacker];
        if (scratch >= ATTACK_STRIKES && scratch < ATTACK_RECOVERS && !game.landed[attacker]) {
            try_targets();
        }
        ++rank;
    } while (rank != ACTORS);
    if (logged) {
        check_log();
    }
}
