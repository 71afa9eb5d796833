/* shmup: a vertical shooter. Positions are those of sprites. */
#ifndef SHMUP_H
#define SHMUP_H

#include <twin64/game.h>
#include <twin64/high_score.h>

enum shmup_limits {
    BULLETS = 3,
    MAX_ENEMIES = 12, /* with the bombs and a comet or a capsule: there are no more sprites */
    MAX_BOMBS = 4,
    MAX_KINDS = 8,
    MAX_WAVES = 20,
    MAX_LIVES = 6,
    MAX_STEPS = 256, /* of all paths together */
    MAX_POWERS = 8,
    BOSS_PARTS = 3, /* side by side. They have the last kinds, and a wave of their own */
    BOSS_CORE = 1,
    ALL_KINDS = MAX_KINDS + BOSS_PARTS,
    ALL_WAVES = MAX_WAVES + 1,
    ALL_SLOTS = MAX_WAVES * MAX_ENEMIES + BOSS_PARTS,
    PAGE_ROWS = 15,
    SAVE_NAME_SIZE = 13,
    SCORE_DIGITS = 6
};

enum field {
    MIN_X = 24,
    MAX_X = 311,
    SHIP_MIN_Y = 58,
    SHIP_MAX_Y = 234,
    LAST_Y = 250 /* below this an enemy or a bomb has left */
};

enum mode {
    MODE_PLAYING,
    MODE_TITLE,
    MODE_OVER,
    MODE_WON
};

/* The data's pages of text. */
enum page {
    PAGE_TITLE,
    PAGE_ENDING,
    PAGES
};

/* What a capsule holds, in the order of their images. */
enum power {
    POWER_RAPID,
    POWER_SHIELD,
    POWER_LIFE
};

/* What a step did, for the draw that follows it. */
enum event {
    EVENT_SHOT = 1,
    EVENT_HIT = 2,
    EVENT_DEATH = 4,
    EVENT_WAVE = 8,
    EVENT_MODE = 16,
    EVENT_POWER = 32,
    EVENT_COMET = 64
};

/* In enemy_active. A higher number counts down to ENEMY_FLYING. */
enum enemy {
    ENEMY_GONE,
    ENEMY_FLYING
};

enum kind {
    NO_KIND = 0xFF
};

/* In art.json, an enemy's images come in pairs, and an explosion's are the first. */
enum shape {
    SHAPE_BLAST
};

/* The first screen code of art.json's glyphs. */
enum glyph {
    FIRST_GLYPH = 64
};

#define GAME_SUMMARY "a vertical shooter: 16 sprites over scrolling stars"
#define GAME_PREPARE draw_prepare

/*
 * A wave is a run of slots, one for each enemy. An enemy's column, which is half its x, is its home
 * plus the sway of its step along a path. column_x then doubles that and keeps it on the screen.
 */
#define GAME_DATA                                                                       \
    FIELD(uint8_t, has_title)                                                           \
    FIELD(uint8_t, has_ending)                                                          \
    FIELD(uint8_t, has_bass)                                                            \
    ARRAY(uint8_t, save_name, SAVE_NAME_SIZE) /* empty if the best score is not kept */ \
    FIELD(uint8_t, lives)                     /* 0 for no end */                        \
    FIELD(uint8_t, respawn_wait)                                                        \
    FIELD(uint8_t, safety)                                                              \
    FIELD(uint8_t, cooldown)                                                            \
    FIELD(uint8_t, bullet_speed)                                                        \
    FIELD(uint8_t, reach_x)                                                             \
    FIELD(uint8_t, reach_y)                                                             \
    FIELD(uint8_t, enemy_count) /* in the largest wave */                               \
    FIELD(uint8_t, bomb_count)                                                          \
    FIELD(uint8_t, kind_count)                                                          \
    FIELD(uint8_t, wave_count)                                                          \
    FIELD(uint8_t, repeat_from)                                                         \
    FIELD(uint8_t, comet_wait)        /* 0 for no comets */                             \
    FIELD(uint8_t, kills_per_capsule) /* 0 for no capsules */                           \
    FIELD(uint8_t, power_count)                                                         \
    ARRAY(uint8_t, powers, MAX_POWERS)                                                  \
    FIELD(uint8_t, boss_health) /* 0 for no boss */                                     \
    FIELD(uint8_t, boss_y)                                                              \
    ARRAY(uint8_t, kind_shape, ALL_KINDS)                                               \
    ARRAY(uint8_t, kind_colour, ALL_KINDS)                                              \
    ARRAY(uint8_t, kind_tens, ALL_KINDS)                                                \
    ARRAY(uint8_t, kind_when_hit, ALL_KINDS)                                            \
    ARRAY(uint8_t, wave_slot, ALL_WAVES)                                                \
    ARRAY(uint8_t, wave_size, ALL_WAVES)                                                \
    ARRAY(uint8_t, wave_y, ALL_WAVES)                                                   \
    ARRAY(uint8_t, wave_timer, ALL_WAVES)                                               \
    ARRAY(uint8_t, wave_bomb_wait, ALL_WAVES)                                           \
    ARRAY(uint8_t, slot_kind, ALL_SLOTS)                                                \
    ARRAY(uint8_t, slot_home, ALL_SLOTS)                                                \
    ARRAY(uint8_t, slot_step, ALL_SLOTS)                                                \
    ARRAY(uint8_t, slot_active, ALL_SLOTS)                                              \
    ARRAY(uint8_t, step_next, MAX_STEPS)                                                \
    ARRAY(uint8_t, step_sway, MAX_STEPS)                                                \
    ARRAY(uint8_t, step_fall, MAX_STEPS)                                                \
    SPLIT(column_x, 256)                                                                \
    ARRAY(uint8_t, page_colour, (PAGES * PAGE_ROWS))                                    \
    ARRAY(uint8_t, page_text, (PAGES * PAGE_ROWS * 40))

#define GAME_STATE                                             \
    FIELD(uint16_t, player_x)                                  \
    FIELD(uint8_t, player_y)                                   \
    FIELD(uint8_t, player_alive)                               \
    FIELD(uint8_t, player_explode)                             \
    FIELD(uint8_t, respawn)                                    \
    FIELD(uint8_t, cooldown)                                   \
    DIGITS(score, SCORE_DIGITS)                                \
    FIELD(uint8_t, wave_timer)                                 \
    FIELD(uint8_t, phase)                                      \
    ARRAY(uint8_t, bullet_active, BULLETS)                     \
    SPLIT(bullet_x, BULLETS)                                   \
    ARRAY(uint8_t, bullet_y, BULLETS)                          \
    ARRAY(uint8_t, enemy_active, MAX_ENEMIES)                  \
    SPLIT(enemy_x, MAX_ENEMIES)                                \
    ARRAY(uint8_t, enemy_y, MAX_ENEMIES)                       \
    ARRAY(uint8_t, enemy_explode, MAX_ENEMIES)                 \
    USED(enemy_active, data.enemy_count)                       \
    USED(enemy_x, data.enemy_count)                            \
    USED(enemy_y, data.enemy_count)                            \
    USED(enemy_explode, data.enemy_count)                      \
    FIELD(uint8_t, mode)                                       \
    FIELD(uint8_t, lives)                                      \
    FIELD(uint8_t, safety)                                     \
    DIGITS(wave, 2) /* as the player counts them */            \
    DIGITS(best, SCORE_DIGITS)                                 \
    ARRAY(uint8_t, bomb_y, MAX_BOMBS) /* 0 for none */         \
    ARRAY(uint8_t, bomb_column, MAX_BOMBS)                     \
    USED(bomb_y, data.bomb_count)                              \
    USED(bomb_column, data.bomb_count)                         \
    FIELD(uint8_t, comet_y) /* 0 for none */                   \
    FIELD(uint8_t, comet_column)                               \
    FIELD(uint8_t, capsule_y) /* 0 for none */                 \
    FIELD(uint8_t, capsule_column)                             \
    FIELD(uint8_t, capsule_power)                              \
    FIELD(uint8_t, has_rapid_fire)                             \
    FIELD(uint8_t, boss_health) /* 0 except while it fights */ \
    HIDDEN_BYTE(comet_drift)                                   \
    HIDDEN_BYTE(comet_timer)                                   \
    HIDDEN_BYTE(kills) /* towards the next capsule */          \
    HIDDEN_BYTE(next_power)                                    \
    HIDDEN_BYTE(bullet_speed)                                  \
    HIDDEN_BYTE(lowest_y) /* of this wave's enemies */         \
    HIDDEN_BYTE(best_stage)                                    \
    HIDDEN_BYTES(bomb_drift, MAX_BOMBS)                        \
    HIDDEN_BYTES(enemy_kind, MAX_ENEMIES)                      \
    HIDDEN_BYTES(enemy_shape, MAX_ENEMIES)                     \
    HIDDEN_BYTES(enemy_colour, MAX_ENEMIES)                    \
    HIDDEN_BYTES(enemy_home, MAX_ENEMIES)                      \
    HIDDEN_BYTES(enemy_step, MAX_ENEMIES)                      \
    HIDDEN_BYTE(next_wave)                                     \
    HIDDEN_BYTE(lap) /* times that the waves have run out */   \
    HIDDEN_BYTE(wave_size)                                     \
    HIDDEN_BYTE(enemies_left)                                  \
    HIDDEN_BYTE(bullets_flying)                                \
    HIDDEN_BYTE(bomb_wait)                                     \
    HIDDEN_BYTE(bomb_timer)                                    \
    HIDDEN_BYTE(mode_timer)                                    \
    HIDDEN_BYTE(events)                                        \
    FIELD(uint16_t, random)                                    \
    HIDDEN(random)

#define HIDDEN_BYTE(name) \
    FIELD(uint8_t, name)  \
    HIDDEN(name)
#define HIDDEN_BYTES(name, count) \
    ARRAY(uint8_t, name, count)   \
    HIDDEN(name)

#define GAME_VERDICT                               \
    EXPECT(score, decimal_value(game.score))       \
    EXPECT(wave, game.wave[0] * 10 + game.wave[1]) \
    EXPECT(lives, game.lives)                      \
    EXPECT(player_x, game.player_x)                \
    EXPECT(player_y, game.player_y)

#define GAME_INVARIANTS                                                  \
    HOLDS(game.player_x >= MIN_X && game.player_x <= MAX_X)              \
    HOLDS(game.player_y >= SHIP_MIN_Y && game.player_y <= SHIP_MAX_Y)    \
    HOLDS(!game.player_alive || (!game.player_explode && !game.respawn)) \
    HOLDS(!game.player_alive || game.mode == MODE_PLAYING)               \
    HOLDS(game.lives <= MAX_LIVES && game.next_wave <= data.wave_count)  \
    HOLDS(!game.comet_y || !game.capsule_y)                              \
    HOLDS(game.enemies_left <= game.wave_size)                           \
    HOLDS(game.bullets_flying ==                                         \
          game.bullet_active[0] + game.bullet_active[1] + game.bullet_active[2])

#define GAME_MOVES       \
    MOVE("fire 9")       \
    MOVE("left+fire 9")  \
    MOVE("right+fire 9") \
    MOVE("up+fire 9")    \
    MOVE("down+fire 9")  \
    MOVE("wait 9")

#include <twin64/state.h>

/* A column is half an x, and fits a byte. `x` is a SPLIT array. */
#define COLUMN_OF(x, n) (x##_hi[n] ? (uint8_t)(x##_lo[n] >> 1) | 0x80 : x##_lo[n] >> 1)
#define SHIP_COLUMN ((uint8_t)(game.player_x >> 1))

/* For two hot paths: EACH_ENEMY(MOVE) is MOVE_ENEMY(0) MOVE_ENEMY(1) and so on. */
// clang-format off
#define EACH_ENEMY(DO)                                            \
    DO##_ENEMY(0) DO##_ENEMY(1) DO##_ENEMY(2) DO##_ENEMY(3)       \
    if (game.wave_size > 4) {                                     \
        DO##_ENEMY(4) DO##_ENEMY(5) DO##_ENEMY(6) DO##_ENEMY(7)   \
        DO##_ENEMY(8) DO##_ENEMY(9) DO##_ENEMY(10) DO##_ENEMY(11) \
    }
// clang-format on

/* The disk is wanted for the best score, which stops the game on a C64. */
#define IS_AT_THE_DISK \
    (game.mode != MODE_PLAYING && high_score_is_busy(game.best_stage) && data.save_name[0])

/* The rules. */
void flow_win(void);
void ship_place(void);
void ship_move(void);
void ship_destroy(void);
void bullets_move(void);
void waves_advance(void);
void enemies_move(void);
void enemy_look_like_kind(uint8_t enemy);
void enemy_explode(uint8_t enemy);
uint8_t enemy_column(uint8_t enemy);
void boss_take_hit(uint8_t part);
void bombs_move(void);
void comet_move(void);
void capsule_count_kill(uint8_t enemy);
void capsule_move(void);

/* The picture. The first page_still_rows rows hold still, and the stars scroll below them. */
extern uint8_t page_still_rows;
extern uint16_t page_first_star_cell;
extern uint8_t page_is_turning;
extern uint8_t star_colours[40];
void draw_init(void);
void draw_prepare(void);
void page_init(void);
void page_show_events(void);
void page_show_best(void);
void page_turn(void);
void stars_init(void);
void stars_draw(uint8_t is_busy);

#endif
