/* What every actor does, whatever drives it: its start, its attack, its moves and its depth. */
#include <twin64/sort.h>

#include "rules.h"

/*
 * The macros here are the profile's hot paths: STEP in every frame, and the others in the worst,
 * which starts a fight again. cc65's code is several times faster when an index is a constant.
 */
#define PLACE(n, x_low, x_high, feet, first_step) \
    do {                                          \
        game.x_lo[n] = (x_low);                   \
        game.x_hi[n] = (x_high);                  \
        game.y[n] = (feet);                       \
        game.step[n] = (first_step);              \
        game.attack[n] = 0;                       \
        game.anim[n] = 0;                         \
        game.landed[n] = 0;                       \
        game.stun[n] = 0;                         \
        game.timer[n] = 0;                        \
    } while (0)

#define PLACE_IN_FIGHT(n)                                                          \
    PLACE(n, data.start_x_lo[CAST_FIGHT + (n)], data.start_x_hi[CAST_FIGHT + (n)], \
          data.start_y[CAST_FIGHT + (n)], data.start_step[CAST_FIGHT + (n)])

void actors_place_in_fight(void)
{
    PLACE_IN_FIGHT(0);
    PLACE_IN_FIGHT(1);
    PLACE_IN_FIGHT(2);
    PLACE_IN_FIGHT(3);
}

/* `start` is a place in the data's start_ arrays. */
void actor_place(uint8_t actor, uint8_t start)
{
    const uint8_t x_low = data.start_x_lo[start];
    const uint8_t x_high = data.start_x_hi[start];
    const uint8_t y = data.start_y[start];
    const uint8_t step = data.start_step[start];

    PLACE(actor, x_low, x_high, y, step);
}

void actors_assign(uint8_t cast)
{
    uint8_t start = cast;
    uint8_t actor;

    for (actor = 0; actor != ACTORS; ++actor, ++start) {
        const uint8_t facing = data.start_facing[start];
        const uint8_t kind = data.start_kind[start];
        const uint8_t driver = data.start_driver[start];
        const uint8_t mode = driver == DRIVER_ENEMY ? MODE_ABSENT : MODE_FREE;

        game.facing[actor] = facing;
        game.kind[actor] = kind;
        game.driver[actor] = driver;
        game.mode[actor] = mode;
    }
    game.present = 0;
}

void actor_attack(uint8_t actor)
{
    game.attack[actor] = 1;
    game.anim[actor] = ANIM_FRAMES;
    game.landed[actor] = 0;
    decimal_add(game.attacks, DECIMAL_ONES, 1);
    game.events |= EVENT_ATTACK;
}

void actor_move(uint8_t actor)
{
    const uint8_t dx = game.dx[actor];
    const uint8_t dy = game.dy[actor];
    const uint8_t old_low = game.x_lo[actor];
    const uint8_t new_low = (uint8_t)(old_low + dx);
    const uint8_t y = (uint8_t)(game.y[actor] + dy);

    game.y[actor] = y;
    game.x_lo[actor] = new_low;
    if (dx & GO_BACKWARDS) {
        if (new_low >= old_low) {
            game.x_hi[actor] = 0;
        }
    } else if (new_low < old_low) {
        game.x_hi[actor] = 1;
    }
}

#define BEGIN_SCRIPT_STEP(n)                   \
    do {                                       \
        const uint8_t step = game.step[n];     \
        game.step[n] = data.step_next[step];   \
        game.timer[n] = data.step_timer[step]; \
        game.dx[n] = data.step_dx[step];       \
        game.dy[n] = data.step_dy[step];       \
        if (data.step_attacks[step]) {         \
            actor_attack(n);                   \
        }                                      \
    } while (0)

#define STEP(n)                                                    \
    do {                                                           \
        if (game.stun[n]) {                                        \
            --game.stun[n];                                        \
        }                                                          \
        if (game.attack[n] && !--game.anim[n]) {                   \
            game.anim[n] = ANIM_FRAMES;                            \
            if (++game.attack[n] > ATTACK_LAST) {                  \
                game.attack[n] = 0;                                \
            }                                                      \
        }                                                          \
        if (game.driver[n] == DRIVER_SCRIPT) {                     \
            if (game.timer[n]) {                                   \
                --game.timer[n];                                   \
            } else {                                               \
                BEGIN_SCRIPT_STEP(n);                              \
            }                                                      \
            if (game.dx[n] || game.dy[n]) {                        \
                actor_move(n);                                     \
            }                                                      \
        } else if (game.mode[n] == MODE_ABSENT && game.timer[n]) { \
            --game.timer[n];                                       \
        } else if (game.mode[n] != MODE_FREE) {                    \
            fighter_follow_mode(n);                                \
        } else if (IS_PLAYER(n)) {                                 \
            player_steer(n);                                       \
        } else {                                                   \
            enemy_close_in(n);                                     \
        }                                                          \
    } while (0)

void actors_step(void)
{
    STEP(0);
    STEP(1);
    STEP(2);
    STEP(3);
    sort_by_key(game.order, game.y, ACTORS);
}
