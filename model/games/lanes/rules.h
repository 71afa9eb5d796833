/* How the files of the rules call one another. */
#ifndef RULES_H
#define RULES_H

#include "lanes.h"

/* A step of dx or dy. */
enum heading {
    GO_LEFT = 0xFE,
    GO_RIGHT = 2,
    GO_UP = 0xFF,
    GO_DOWN = 1,
    GO_BACKWARDS = 0x80 /* set in any that is negative */
};

/* Spots between which a whole sprite shows. */
enum street_ends {
    LEFT_END = 12,
    RIGHT_END = 160
};

/* A macro, since a call with three arguments costs cc65 some 300 cycles. */
#define ENTER_MODE(actor, new_mode, frames) \
    do {                                    \
        const uint8_t duration = (frames);  \
        game.mode[actor] = (new_mode);      \
        game.timer[actor] = duration;       \
    } while (0)

/* phases.c */
void phase_enter(uint8_t phase);
void phase_end_game(uint8_t phase);

/* actors.c */
void actors_assign(uint8_t cast);
void actors_place_in_fight(void);
void actors_step(void);
void actor_place(uint8_t actor, uint8_t start);
void actor_attack(uint8_t actor);
void actor_move(uint8_t actor);

/* hits.c */
void hits_clear_counts(void);
void hits_find(void);

/* fight.c */
void fight_begin(void);
void fight_step(void);

/* waves.c */
void waves_begin(uint8_t has_partner);
void waves_step(void);

/* fighters.c */
void fighter_heal(uint8_t actor);
void fighter_follow_mode(uint8_t actor);
void fighter_walk(uint8_t actor);
void fighter_take_hit(uint8_t actor, uint8_t attacker);

/* player.c */
void player_steer(uint8_t player);
void player_try_food(uint8_t player, uint8_t food);
void player_lose_life(uint8_t player);

/* enemy.c */
void enemy_enter(uint8_t enemy);
void enemy_choose_flank(uint8_t enemy);
void enemy_close_in(uint8_t enemy);
void enemy_roam(uint8_t enemy);
void enemy_walk(uint8_t enemy);
void enemy_rise_or_leave(uint8_t enemy);

#endif
