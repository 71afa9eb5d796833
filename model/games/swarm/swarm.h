/*
 * swarm, for the Atari 2600: shoot into a swarm that circles and crosses itself.
 *
 * All 128 bytes of RAM are in use: 94 for `game`, 27 for the port and its stacks, and 7 for the
 * parameters and locals of all calls that are under way, which OVERLAY_LOCALS lays out. A step has
 * 2,368 cycles. cc65 stores to an array much faster from a plain variable than from an expression,
 * so such values get a name first.
 */
#ifndef SWARM_H
#define SWARM_H

#include <twin64/vcs.h>

enum swarm_limits {
    MAX_WAVES = 8,
    MAX_LIVES = 4,
    SINE_MAX = 151,
    SPRITE_WIDTH = 8,
    SPRITE_HEIGHT = 10, /* scanlines; the rules take every sprite of a wave to be this tall */
    RELOAD_FRAMES = 12,
    NO_OBJECT = VCS_OBJECTS,
    PROBE_SHIP = VCS_MISSILES, /* the probes before it are the missiles */
    GAUGE_BEST = 0xFF,         /* the best score is on show, and `best` holds the last */
    SHIP_MIDDLE = SPRITE_HEIGHT / 2 - 1,
    SHIP_LEFT = 14,
    SHIP_RIGHT = VCS_WIDTH - SPRITE_WIDTH - SHIP_LEFT,
    SHIP_TOP = 14,
    SHIP_BOTTOM = VCS_HIDDEN - SPRITE_HEIGHT - SHIP_TOP
};

/* Each sprite has two looks, which differ in the lowest bit. Each wave's follow these. */
enum look {
    LOOK_SHIP = 0, /* facing right, and then left */
    LOOK_BURST = 2,
    LOOK_SPARK = 4,
    LOOK_HUNTER = 6,
    LOOK_WAVES = 8,
    LOOK_PROMPT = LOOK_WAVES + 2 * MAX_WAVES /* only one, which has no rows if the data has none */
};

/* An object's one byte of its own. Up to MOOD_BURST it counts down, by one in every 12 frames. */
enum mood {
    MOOD_CIRCLING = 0,
    MOOD_ARRIVING = 10, /* and below: in its place in the swarm, as a harmless spark */
    MOOD_GONE = 11,
    MOOD_BURST = 13,
    MOOD_COUNT_DOWN = 0x7F, /* these bits are clear while it can hit and be hit */
    MOOD_HUNTING = 0x80
};

#define GAME_SUMMARY "Atari 2600: twelve sprites from one, in a kernel that sorts while it draws"

#define GAME_STATE                                                                    \
    VCS_STATE                                                                         \
    ARRAY(uint8_t, mood, VCS_OBJECTS) /* in a scene, frames since it moved */         \
    ARRAY(uint8_t, missile_step, VCS_MISSILES)                                        \
    FIELD(uint8_t, tick)                                                              \
    FIELD(uint8_t, turn)  /* the object whose mood is next to change */               \
    FIELD(uint8_t, probe) /* what was last tried for a hit: a missile, or the ship */ \
    FIELD(uint8_t, angle_x)                                                           \
    FIELD(uint8_t, angle_y)                                                           \
    FIELD(uint8_t, sway)                                                              \
    FIELD(uint8_t, wave)                                                              \
    FIELD(uint8_t, kills_left) /* in this wave */                                     \
    FIELD(uint8_t, hunters)                                                           \
    FIELD(uint8_t, lives) /* 0 until fire starts a game */                            \
    FIELD(uint8_t, pause) /* frames for which the ship is still a wreck */            \
    FIELD(uint8_t, reload)                                                            \
    ARRAY(uint8_t, best, 2) /* two digits in each, since four bytes would not fit */  \
    HIDDEN(best)

/*
 * Angles are in 256ths of a turn, and `sine` runs from 0 to SINE_MAX. A file has waves or a scene,
 * and scene_count is 0 if it has waves.
 */
#define GAME_DATA                                    \
    VCS_DATA                                         \
    ARRAY(uint8_t, sine, 256)                        \
    FIELD(uint8_t, wave_count)                       \
    ARRAY(uint8_t, wave_colour, MAX_WAVES)           \
    ARRAY(uint8_t, wave_speed_x, MAX_WAVES)          \
    ARRAY(uint8_t, wave_speed_y, MAX_WAVES)          \
    ARRAY(uint8_t, wave_spacing_x, MAX_WAVES)        \
    ARRAY(uint8_t, wave_spacing_y, MAX_WAVES)        \
    ARRAY(uint8_t, wave_double_spacing_x, MAX_WAVES) \
    ARRAY(uint8_t, wave_double_spacing_y, MAX_WAVES) \
    ARRAY(uint8_t, wave_phase, MAX_WAVES)            \
    ARRAY(uint8_t, wave_hunters, MAX_WAVES)          \
    ARRAY(uint8_t, wave_pace, MAX_WAVES)             \
    ARRAY(uint8_t, wave_kills, MAX_WAVES)            \
    FIELD(uint8_t, scene_count)                      \
    ARRAY(uint8_t, scene_x, VCS_OBJECTS)             \
    ARRAY(uint8_t, scene_y, VCS_OBJECTS)             \
    ARRAY(uint8_t, scene_leftward, VCS_OBJECTS)      \
    ARRAY(uint8_t, scene_downward, VCS_OBJECTS)      \
    ARRAY(uint8_t, scene_every, VCS_OBJECTS)

#define PAIR_VALUE(pair) (((pair) >> 4) * 10 + ((pair)&15))
#define LAST_SCORE                                                   \
    (game.gauge == GAUGE_BEST                                        \
         ? PAIR_VALUE(game.best[0]) * 100 + PAIR_VALUE(game.best[1]) \
         : game.score[0] * 1000 + game.score[1] * 100 + game.score[2] * 10 + game.score[3])

#define GAME_VERDICT          \
    EXPECT(score, LAST_SCORE) \
    EXPECT(wave, game.wave)   \
    EXPECT(lives, game.lives)

#define GAME_INVARIANTS                \
    HOLDS(game.lives <= MAX_LIVES)     \
    HOLDS(game.wave < data.wave_count) \
    HOLDS(game.hunters <= data.wave_hunters[game.wave])

#include <twin64/vcs_state.h>

/* ship.c */
void ship_place(void);
void ship_fly(void);
void ship_move_missiles(void);

/* flock.c */
void flock_gather(void);
void flock_move(void);
void flock_update_one_mood(void);
uint8_t flock_find_touching(uint8_t probe);

/* score.c */
void score_clear(void);
void score_add(uint8_t points);
void score_offer_as_best(void);
void score_swap_with_best(void);

/* scene.c */
void scene_begin(void);
void scene_move(void);

/* sound.c */
enum sound {
    SOUND_SHOT,
    SOUND_HUNTER,
    SOUND_KILL,
    SOUND_WAVE,
    SOUND_WRECK
};

void sound_play(uint8_t sound); /* unless a louder one is playing */
void sound_fade(void);

#endif
