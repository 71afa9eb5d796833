/* swarm, for the Atari 2600: shoot into a swarm that circles and crosses itself. */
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
    FIELD(uint8_t, reload)

/*
 * Angles are in 256ths of a turn, and `sine` runs from 0 to SINE_MAX. A file has waves or a scene,
 * and scene_count is 0 if it has waves.
 */
#define GAME_DATA                               \
    VCS_DATA                                    \
    ARRAY(uint8_t, sine, 256)                   \
    FIELD(uint8_t, wave_count)                  \
    ARRAY(uint8_t, wave_colour, MAX_WAVES)      \
    ARRAY(uint8_t, wave_speed_x, MAX_WAVES)     \
    ARRAY(uint8_t, wave_speed_y, MAX_WAVES)     \
    ARRAY(uint8_t, wave_spacing_x, MAX_WAVES)   \
    ARRAY(uint8_t, wave_spacing_y, MAX_WAVES)   \
    ARRAY(uint8_t, wave_phase, MAX_WAVES)       \
    ARRAY(uint8_t, wave_hunters, MAX_WAVES)     \
    ARRAY(uint8_t, wave_pace, MAX_WAVES)        \
    ARRAY(uint8_t, wave_kills, MAX_WAVES)       \
    FIELD(uint8_t, scene_count)                 \
    ARRAY(uint8_t, scene_x, VCS_OBJECTS)        \
    ARRAY(uint8_t, scene_y, VCS_OBJECTS)        \
    ARRAY(uint8_t, scene_leftward, VCS_OBJECTS) \
    ARRAY(uint8_t, scene_downward, VCS_OBJECTS) \
    ARRAY(uint8_t, scene_every, VCS_OBJECTS)

#define GAME_VERDICT                                                                               \
    EXPECT(score, game.score[0] * 1000 + game.score[1] * 100 + game.score[2] * 10 + game.score[3]) \
    EXPECT(wave, game.wave)                                                                        \
    EXPECT(lives, game.lives)

#define GAME_INVARIANTS                \
    HOLDS(game.lives <= MAX_LIVES)     \
    HOLDS(game.wave < data.wave_count) \
    HOLDS(game.hunters <= data.wave_hunters[game.wave])

#include <twin64/vcs_state.h>

/* There is no RAM for parameters and locals, so the files share these for the length of a call. */
extern uint8_t object;
extern uint8_t at_x;
extern uint8_t at_y;
extern uint8_t value;
#ifdef __CC65__
#pragma zpsym("object")
#pragma zpsym("at_x")
#pragma zpsym("at_y")
#pragma zpsym("value")
#endif

/* ship.c */
void ship_place(void);
void ship_fly(void);
void ship_move_missiles(void);

/* flock.c */
void flock_gather(void);
void flock_move(void);
void flock_update_one_mood(void);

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

void sound_play(void); /* `value`, unless a louder one is playing */
void sound_fade(void);

#endif
