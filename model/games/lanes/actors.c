/* What every actor does, whatever drives it: its start, its attack, its moves and its depth. */
#include <twin64/sort.h>

#include "rules.h"

ZERO_PAGE(static uint8_t from; static uint8_t before;)

/* The macros here are for speed: cc65 is several times faster when an index is a constant. */
#define PLACE(n, start)                        \
    do {                                       \
        game.x_lo[n] = data.start_x_lo[start]; \
        game.x_hi[n] = data.start_x_hi[start]; \
        game.y[n] = data.start_y[start];       \
        game.step[n] = data.start_step[start]; \
        game.attack[n] = 0;                    \
        game.anim[n] = 0;                      \
        game.landed[n] = 0;                    \
        game.stun[n] = 0;                      \
        game.timer[n] = 0;                     \
    } while (0)

void actor_place_in_game(void)
{
    from = (uint8_t)(actor + CAST_GAME);
    PLACE(actor, from);
}

void actors_place_in_fight(void)
{
    PLACE(0, CAST_FIGHT + 0);
    PLACE(1, CAST_FIGHT + 1);
    PLACE(2, CAST_FIGHT + 2);
    PLACE(3, CAST_FIGHT + 3);
}

void actors_assign(uint8_t cast)
{
    from = cast;
    for (actor = 0; actor != ACTORS; ++actor) {
        SET(game.facing, data.start_facing[from]);
        SET(game.kind, data.start_kind[from]);
        SET(game.driver, data.start_driver[from]);
        SET(game.mode, scratch == DRIVER_ENEMY ? MODE_ABSENT : MODE_FREE);
        ++from;
    }
    game.present = 0;
}

void actor_attack(void)
{
    game.attack[actor] = 1;
    game.anim[actor] = ANIM_FRAMES;
    game.landed[actor] = 0;
    decimal_add(game.attacks, DECIMAL_ONES, 1);
    game.events |= EVENT_ATTACK;
}

void actor_move(void)
{
    from = game.dy[actor];
    SET(game.y, game.y[actor] + from);
    from = game.dx[actor];
    before = game.x_lo[actor];
    SET(game.x_lo, before + from);
    if (from & GO_BACKWARDS) {
        if (scratch >= before) {
            game.x_hi[actor] = 0;
        }
    } else if (scratch < before) {
        game.x_hi[actor] = 1;
    }
}

static void advance_attack(void)
{
    game.anim[actor] = ANIM_FRAMES;
    SET(game.attack, game.attack[actor] + 1);
    if (scratch > ATTACK_LAST) {
        game.attack[actor] = 0;
    }
}

#define BEGIN_SCRIPT_STEP(n)                   \
    do {                                       \
        from = game.step[n];                   \
        game.step[n] = data.step_next[from];   \
        game.timer[n] = data.step_timer[from]; \
        game.dx[n] = data.step_dx[from];       \
        game.dy[n] = data.step_dy[from];       \
        if (data.step_attacks[from]) {         \
            actor_attack();                    \
        }                                      \
    } while (0)

#define STEP(n)                                  \
    do {                                         \
        actor = (n);                             \
        if (game.stun[n]) {                      \
            --game.stun[n];                      \
        }                                        \
        if (game.attack[n] && !--game.anim[n]) { \
            advance_attack();                    \
        }                                        \
        if (game.driver[n] != DRIVER_SCRIPT) {   \
            fighter_step();                      \
            break;                               \
        }                                        \
        if (game.timer[n]) {                     \
            --game.timer[n];                     \
        } else {                                 \
            BEGIN_SCRIPT_STEP(n);                \
        }                                        \
        if (game.dx[n] || game.dy[n]) {          \
            actor_move();                        \
        }                                        \
    } while (0)

void actors_step(void)
{
    STEP(0);
    STEP(1);
    STEP(2);
    STEP(3);
    sort_by_key(game.order, game.y, ACTORS);
}
