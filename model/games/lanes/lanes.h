/* lanes: a beat-em-up on a ground plane. Its data and its state. */
#ifndef LANES_H
#define LANES_H

#include <twin64/chips.h>
#include <twin64/decimal.h>
#include <twin64/game.h>
#include <twin64/high_score.h>

/* An actor's x is a sprite's, and its y is the line of its feet. */
enum geometry {
    PLANE_TOP = 130,
    PLANE_BOTTOM = 229,
    LANES = 4,
    LANE_HEIGHT = 25,
    SCREEN_LEFT = 1, /* between these two, some of a sprite shows */
    SCREEN_RIGHT = 343,
    REACH_Y = 6, /* a punch lands within so many lines, and this far ahead */
    REACH_NEAR = 14,
    REACH_FAR = 34
};

/* An attack has six animation frames. */
enum timing {
    ATTACK_STRIKES = 3,
    ATTACK_RECOVERS = 5,
    ATTACK_LAST = 6,
    ANIM_FRAMES = 4,
    STUN_FRAMES = 8,
    PASS_FRAMES = 256,
    FLYING_FRAMES = 15
};

enum limits {
    ACTORS = 4,
    PLAYER = 0,
    PARTNER = 1, /* the second player, who takes the place of an enemy: there are no more sprites */
    CHAIN_KICK = 2, /* a player's third blow in a row */
    COUNT_DIGITS = 4,
    SCORE_DIGITS = 6,
    MAX_HITS = ACTORS * (ACTORS - 1), /* in one frame */
    MAX_STEPS = 256,
    MAX_KINDS = 12,
    NAME_SIZE = 8,
    MAX_HEALTH = 24,
    MAX_SPEED = 8,
    MAX_LIVES = 3,
    SAVE_NAME_SIZE = 13,
    MAX_WAVES = 32,
    MAX_ROSTER = 255,
    MAX_TILES = 64,
    FIRST_TILE = 64, /* a screen code */
    MAX_STREETS = 5,
    TITLE_STREET = 0,
    STREET_ROWS = 22,
    STREET_CELLS = STREET_ROWS * SCREEN_COLUMNS
};

/* Where each group of four starts in the data's start_ arrays. The second player follows them. */
enum cast {
    CAST_FIGHT = 0,
    CAST_GAME = ACTORS,
    CAST_PARTNER = 2 * ACTORS,
    CAST_SIZE
};

enum facing {
    FACING_RIGHT,
    FACING_LEFT
};

enum driver {
    DRIVER_SCRIPT,
    DRIVER_JOYSTICK,
    DRIVER_ENEMY
};

/* From MODE_FLYING on, no punch lands. */
enum mode {
    MODE_FREE,
    MODE_ROAMING,
    MODE_LUNGING,
    MODE_WINDING_UP,
    MODE_REELING,
    MODE_FLYING,
    MODE_DOWN,
    MODE_FOOD,
    MODE_ABSENT
};

/* The first two show the scripted fight. A file with no joystick has only the first. */
enum phase {
    PHASE_MONITOR,
    PHASE_TITLE,
    PHASE_READY,
    PHASE_WAVE,
    PHASE_OVER,
    PHASE_WON
};

enum result {
    RESULT_NONE,
    RESULT_PASS,
    RESULT_FAIL
};

/* What the last step did, for the draw to show and to sound. */
enum event {
    EVENT_ATTACK = 0x01,
    EVENT_HIT = 0x02,
    EVENT_HURT = 0x04, /* a player was hit */
    EVENT_FALL = 0x08,
    EVENT_HEAL = 0x10,
    EVENT_PASS = 0x20, /* one began or was graded */
    EVENT_PHASE = 0x40
};

#define GAME_SUMMARY "a beat-em-up: clear the streets, wave by wave"
#define GAME_PLAYERS 2

/* A kind is a fighter's sprites and stats. The roster has the kinds of every wave, in turn. */
#define GAME_DATA                                                                       \
    FIELD(uint8_t, is_game)                                                             \
    FIELD(uint8_t, has_partner)                                                         \
    FIELD(uint8_t, has_ending)                                                          \
    FIELD(uint8_t, ending_street)                                                       \
    ARRAY(uint8_t, save_name, SAVE_NAME_SIZE) /* empty if the best score is not kept */ \
    SPLIT(start_x, CAST_SIZE)                                                           \
    ARRAY(uint8_t, start_y, CAST_SIZE)                                                  \
    ARRAY(uint8_t, start_facing, CAST_SIZE)                                             \
    ARRAY(uint8_t, start_driver, CAST_SIZE)                                             \
    ARRAY(uint8_t, start_kind, CAST_SIZE)                                               \
    ARRAY(uint8_t, start_step, CAST_SIZE)                                               \
    ARRAY(uint8_t, step_attacks, MAX_STEPS)                                             \
    ARRAY(uint8_t, step_dx, MAX_STEPS)                                                  \
    ARRAY(uint8_t, step_dy, MAX_STEPS)                                                  \
    ARRAY(uint8_t, step_timer, MAX_STEPS)                                               \
    ARRAY(uint8_t, step_next, MAX_STEPS)                                                \
    FIELD(uint8_t, has_expected)                                                        \
    DIGITS(expected_attacks, COUNT_DIGITS)                                              \
    DIGITS(expected_hits, COUNT_DIGITS)                                                 \
    FIELD(uint8_t, expected_widest)                                                     \
    ARRAY(uint8_t, expected_order, ACTORS)                                              \
    ARRAY(uint8_t, kind_name, (MAX_KINDS * NAME_SIZE))                                  \
    ARRAY(uint8_t, kind_look, MAX_KINDS)                                                \
    ARRAY(uint8_t, kind_shirt, MAX_KINDS)                                               \
    ARRAY(uint8_t, kind_trousers, MAX_KINDS)                                            \
    ARRAY(uint8_t, kind_health, MAX_KINDS)                                              \
    ARRAY(uint8_t, kind_damage, MAX_KINDS)                                              \
    ARRAY(uint8_t, kind_reel, MAX_KINDS)                                                \
    ARRAY(uint8_t, kind_speed, MAX_KINDS)                                               \
    ARRAY(uint8_t, kind_wind_up, MAX_KINDS)                                             \
    ARRAY(uint8_t, kind_cunning, MAX_KINDS)                                             \
    ARRAY(uint8_t, kind_hundreds, MAX_KINDS)                                            \
    ARRAY(uint8_t, kind_rises, MAX_KINDS) /* from a beating: only a boss does */        \
    FIELD(uint8_t, wave_count)                                                          \
    ARRAY(uint8_t, wave_street, MAX_WAVES)                                              \
    ARRAY(uint8_t, wave_at_once, MAX_WAVES)                                             \
    ARRAY(uint8_t, wave_end, MAX_WAVES)                                                 \
    ARRAY(uint8_t, wave_has_boss, MAX_WAVES)                                            \
    ARRAY(uint8_t, roster, MAX_ROSTER)                                                  \
    ARRAY(uint8_t, tiles, (MAX_TILES * GLYPH_SIZE))                                     \
    ARRAY(uint8_t, street_dark, MAX_STREETS)                                            \
    ARRAY(uint8_t, street_light, MAX_STREETS)                                           \
    ARRAY(uint8_t, street_codes, (MAX_STREETS * STREET_CELLS))                          \
    ARRAY(uint8_t, street_colours, (MAX_STREETS * STREET_CELLS))

/*
 * dx and dy are in two's complement. `timer` has the frames left of a script's step or of a mode.
 * The log has both y of each of this frame's hits. `flank` is the way that an enemy means to face
 * when it punches its `quarry`, and `rage` counts the times that it has risen. `chain` and `chain2`
 * count each player's punches in a row, and `foe` is whom they last hit.
 */
#define GAME_STATE                     \
    SPLIT(x, ACTORS)                   \
    ARRAY(uint8_t, y, ACTORS)          \
    ARRAY(uint8_t, attack, ACTORS)     \
    ARRAY(uint8_t, anim, ACTORS)       \
    ARRAY(uint8_t, landed, ACTORS)     \
    ARRAY(uint8_t, stun, ACTORS)       \
    ARRAY(uint8_t, order, ACTORS)      \
    DIGITS(attacks, COUNT_DIGITS)      \
    DIGITS(hits, COUNT_DIGITS)         \
    ARRAY(uint8_t, facing, ACTORS)     \
    ARRAY(uint8_t, driver, ACTORS)     \
    ARRAY(uint8_t, step, ACTORS)       \
    ARRAY(uint8_t, timer, ACTORS)      \
    ARRAY(uint8_t, dx, ACTORS)         \
    ARRAY(uint8_t, dy, ACTORS)         \
    ARRAY(uint8_t, log_from, MAX_HITS) \
    ARRAY(uint8_t, log_to, MAX_HITS)   \
    HIDDEN(log_from)                   \
    HIDDEN(log_to)                     \
    FIELD(uint8_t, widest)             \
    DIGITS(outside, COUNT_DIGITS)      \
    FIELD(uint8_t, tick)               \
    DIGITS(pass_frame, 3)              \
    DIGITS(pass, 3)                    \
    FIELD(uint8_t, result)             \
    FIELD(uint8_t, events)             \
    FIELD(uint8_t, phase)              \
    FIELD(uint8_t, pause)              \
    FIELD(uint8_t, held)               \
    FIELD(uint16_t, random)            \
    ARRAY(uint8_t, kind, ACTORS)       \
    ARRAY(uint8_t, mode, ACTORS)       \
    ARRAY(uint8_t, health, ACTORS)     \
    ARRAY(uint8_t, flank, ACTORS)      \
    FIELD(uint8_t, chain)              \
    FIELD(uint8_t, foe)                \
    FIELD(uint8_t, lives)              \
    DIGITS(wave_number, 2)             \
    FIELD(uint8_t, wave)               \
    FIELD(uint8_t, fury)               \
    FIELD(uint8_t, entered)            \
    FIELD(uint8_t, present)            \
    DIGITS(score, SCORE_DIGITS)        \
    DIGITS(best, SCORE_DIGITS)         \
    FIELD(uint8_t, best_stage)         \
    HIDDEN(best_stage)                 \
    FIELD(uint8_t, chain2)             \
    FIELD(uint8_t, held2)              \
    ARRAY(uint8_t, quarry, ACTORS)     \
    ARRAY(uint8_t, rage, ACTORS)

#define GAME_VERDICT                                                                               \
    EXPECT(attacks, decimal_value(game.attacks))                                                   \
    EXPECT(hits, decimal_value(game.hits))                                                         \
    EXPECT(widest, game.widest)                                                                    \
    EXPECT(outside, decimal_value(game.outside))                                                   \
    EXPECT(order, game.order[0] * 1000 + game.order[1] * 100 + game.order[2] * 10 + game.order[3]) \
    EXPECT(result, game.result)                                                                    \
    EXPECT(wave, decimal_value(game.wave_number))                                                  \
    EXPECT(lives, game.lives)                                                                      \
    EXPECT(health, game.health[PLAYER])                                                            \
    EXPECT(score, decimal_value(game.score))

#define X_OF(n) ((uint16_t)((uint16_t)game.x_hi[n] << 8 | game.x_lo[n]))
#define Y_OF_RANK(n) game.y[game.order[n]]
#define ALL_ACTORS(is) (is(0) && is(1) && is(2) && is(3))
#define ON_SCREEN(n) (X_OF(n) >= SCREEN_LEFT && X_OF(n) <= SCREEN_RIGHT)
#define IN_ORDER(n) \
    (game.order[0] == (n) || game.order[1] == (n) || game.order[2] == (n) || game.order[3] == (n))
#define IS_PRESENT(n) (game.driver[n] == DRIVER_ENEMY && game.mode[n] < MODE_FOOD)

#define IS_PLAYER(n) (game.driver[n] == DRIVER_JOYSTICK)

#define GAME_INVARIANTS                                                   \
    HOLDS(ALL_ACTORS(IN_ORDER))                                           \
    HOLDS(Y_OF_RANK(0) <= Y_OF_RANK(1) && Y_OF_RANK(1) <= Y_OF_RANK(2) && \
          Y_OF_RANK(2) <= Y_OF_RANK(3))                                   \
    HOLDS(Y_OF_RANK(0) >= PLANE_TOP && Y_OF_RANK(3) <= PLANE_BOTTOM)      \
    HOLDS(ALL_ACTORS(ON_SCREEN))                                          \
    HOLDS(game.health[PLAYER] <= MAX_HEALTH && game.lives <= MAX_LIVES)   \
    HOLDS(game.present == IS_PRESENT(1) + IS_PRESENT(2) + IS_PRESENT(3))  \
    HOLDS(game.entered <= data.wave_end[game.wave])

#define GAME_MOVES  \
    MOVE("up 6")    \
    MOVE("down 6")  \
    MOVE("left 6")  \
    MOVE("right 6") \
    MOVE("fire 16")

#include <twin64/state.h>

#define CHAIN_OF(player) ((player) == PLAYER ? game.chain : game.chain2)
#define IS_FIGHTING (game.phase == PHASE_WAVE || game.phase == PHASE_READY)

/* The disk is wanted for the best score, which stops the game on a C64. */
#define IS_AT_THE_DISK (high_score_is_busy(game.best_stage) && data.save_name[0] && !IS_FIGHTING)

/* An actor's spot is half its x, and fits a byte. */
#define SPOT_OF(n) (game.x_hi[n] ? (uint8_t)(game.x_lo[n] >> 1) | 0x80 : game.x_lo[n] >> 1)

#endif
