/* How the files of the rules call one another. Most functions deal with `actor`. */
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

#define ENTER(new_mode, frames) (game.mode[actor] = (new_mode), SET(game.timer, frames))

/* phases.c */
void phase_enter(uint8_t phase);

/* actors.c */
void actors_assign(uint8_t cast);
void actors_place_in_fight(void);
void actors_step(void);
void actor_place_in_game(void);
void actor_attack(void);
void actor_move(void);

/* hits.c */
void hits_clear_counts(void);
void hits_find(void);

/* fight.c */
void fight_begin(void);
void fight_step(void);

/* waves.c */
void waves_begin(void);
void waves_step(void);

/* fighters.c */
void fighter_step(void);
void fighter_walk(void);
void fighter_take_hit(uint8_t attacker);

/* player.c */
void player_steer(void);
void player_try_food(void);
void player_lose_life(void);

/* enemy.c */
void enemy_enter(void);
void enemy_choose_flank(void);
void enemy_close_in(void);
void enemy_roam(void);
void enemy_walk(void);
void enemy_leave(void);

#endif
