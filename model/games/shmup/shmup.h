/* shmup: a vertical shooter. Positions are those of sprites. */
#ifndef SHMUP_H
#define SHMUP_H

#include <twin64/game.h>

enum shmup_limits {
    BULLETS = 3,
    MAX_ENEMIES = 12, /* with the bombs: the multiplexer has room for no more */
    MAX_BOMBS = 4,
    MAX_KINDS = 8,
    MAX_WAVES = 20,
    MAX_LIVES = 6,
    MAX_STEPS = 256, /* of all paths together */
    TITLE_ROWS = 15,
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
    MODE_OVER
};

/* What a step did, for the draw that follows it. */
enum event {
    EVENT_SHOT = 1,
    EVENT_HIT = 2,
    EVENT_DEATH = 4,
    EVENT_WAVE = 8,
    EVENT_MODE = 16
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
#define GAME_DATA                                         \
    FIELD(uint8_t, has_title)                             \
    FIELD(uint8_t, has_bass)                              \
    FIELD(uint8_t, lives) /* 0 for no end */              \
    FIELD(uint8_t, respawn_wait)                          \
    FIELD(uint8_t, safety)                                \
    FIELD(uint8_t, cooldown)                              \
    FIELD(uint8_t, bullet_speed)                          \
    FIELD(uint8_t, reach_x)                               \
    FIELD(uint8_t, reach_y)                               \
    FIELD(uint8_t, enemy_count) /* in the largest wave */ \
    FIELD(uint8_t, bomb_count)                            \
    FIELD(uint8_t, kind_count)                            \
    FIELD(uint8_t, wave_count)                            \
    FIELD(uint8_t, repeat_from)                           \
    ARRAY(uint8_t, kind_shape, MAX_KINDS)                 \
    ARRAY(uint8_t, kind_colour, MAX_KINDS)                \
    ARRAY(uint8_t, kind_tens, MAX_KINDS)                  \
    ARRAY(uint8_t, kind_when_hit, MAX_KINDS)              \
    ARRAY(uint8_t, wave_slot, MAX_WAVES)                  \
    ARRAY(uint8_t, wave_size, MAX_WAVES)                  \
    ARRAY(uint8_t, wave_y, MAX_WAVES)                     \
    ARRAY(uint8_t, wave_timer, MAX_WAVES)                 \
    ARRAY(uint8_t, wave_bomb_wait, MAX_WAVES)             \
    ARRAY(uint8_t, slot_kind, MAX_WAVES *MAX_ENEMIES)     \
    ARRAY(uint8_t, slot_home, MAX_WAVES *MAX_ENEMIES)     \
    ARRAY(uint8_t, slot_step, MAX_WAVES *MAX_ENEMIES)     \
    ARRAY(uint8_t, slot_active, MAX_WAVES *MAX_ENEMIES)   \
    ARRAY(uint8_t, step_next, MAX_STEPS)                  \
    ARRAY(uint8_t, step_sway, MAX_STEPS)                  \
    ARRAY(uint8_t, step_fall, MAX_STEPS)                  \
    SPLIT(column_x, 256)                                  \
    ARRAY(uint8_t, title_colour, TITLE_ROWS)              \
    ARRAY(uint8_t, title, TITLE_ROWS * 40)

#define GAME_STATE                                           \
    FIELD(uint16_t, player_x)                                \
    FIELD(uint8_t, player_y)                                 \
    FIELD(uint8_t, player_alive)                             \
    FIELD(uint8_t, player_explode)                           \
    FIELD(uint8_t, respawn)                                  \
    FIELD(uint8_t, cooldown)                                 \
    DIGITS(score, SCORE_DIGITS)                              \
    FIELD(uint8_t, wave_timer)                               \
    FIELD(uint8_t, phase)                                    \
    ARRAY(uint8_t, bullet_active, BULLETS)                   \
    SPLIT(bullet_x, BULLETS)                                 \
    ARRAY(uint8_t, bullet_y, BULLETS)                        \
    ARRAY(uint8_t, enemy_active, MAX_ENEMIES)                \
    SPLIT(enemy_x, MAX_ENEMIES)                              \
    ARRAY(uint8_t, enemy_y, MAX_ENEMIES)                     \
    ARRAY(uint8_t, enemy_explode, MAX_ENEMIES)               \
    USED(enemy_active, data.enemy_count)                     \
    USED(enemy_x, data.enemy_count)                          \
    USED(enemy_y, data.enemy_count)                          \
    USED(enemy_explode, data.enemy_count)                    \
    FIELD(uint8_t, mode)                                     \
    FIELD(uint8_t, lives)                                    \
    FIELD(uint8_t, safety)                                   \
    DIGITS(wave, 2) /* as the player counts them */          \
    DIGITS(best, SCORE_DIGITS)                               \
    ARRAY(uint8_t, bomb_y, MAX_BOMBS) /* 0 for none */       \
    ARRAY(uint8_t, bomb_column, MAX_BOMBS)                   \
    USED(bomb_y, data.bomb_count)                            \
    USED(bomb_column, data.bomb_count)                       \
    HIDDEN_BYTES(bomb_drift, MAX_BOMBS)                      \
    HIDDEN_BYTES(enemy_kind, MAX_ENEMIES)                    \
    HIDDEN_BYTES(enemy_shape, MAX_ENEMIES)                   \
    HIDDEN_BYTES(enemy_colour, MAX_ENEMIES)                  \
    HIDDEN_BYTES(enemy_home, MAX_ENEMIES)                    \
    HIDDEN_BYTES(enemy_step, MAX_ENEMIES)                    \
    HIDDEN_BYTE(next_wave)                                   \
    HIDDEN_BYTE(lap) /* times that the waves have run out */ \
    HIDDEN_BYTE(wave_size)                                   \
    HIDDEN_BYTE(enemies_left)                                \
    HIDDEN_BYTE(bullets_flying)                              \
    HIDDEN_BYTE(bomb_wait)                                   \
    HIDDEN_BYTE(bomb_timer)                                  \
    HIDDEN_BYTE(mode_timer)                                  \
    HIDDEN_BYTE(events)                                      \
    FIELD(uint16_t, random)                                  \
    HIDDEN(random)

#define HIDDEN_BYTE(name) \
    FIELD(uint8_t, name)  \
    HIDDEN(name)
#define HIDDEN_BYTES(name, count) \
    ARRAY(uint8_t, name, count)   \
    HIDDEN(name)

#define GAME_VERDICT                               \
    EXPECT(score, shmup_score())                   \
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

/*
 * In place of loops, for what every frame does: with a constant index, cc65's code takes half the
 * time. EACH_ENEMY(MOVE) is MOVE_ENEMY(0) MOVE_ENEMY(1) and so on.
 */
// clang-format off
#define EACH_BULLET(DO) DO##_BULLET(0) DO##_BULLET(1) DO##_BULLET(2)
#define EACH_ENEMY(DO)                                            \
    DO##_ENEMY(0) DO##_ENEMY(1) DO##_ENEMY(2) DO##_ENEMY(3)       \
    if (game.wave_size > 4) {                                     \
        DO##_ENEMY(4) DO##_ENEMY(5) DO##_ENEMY(6) DO##_ENEMY(7)   \
        DO##_ENEMY(8) DO##_ENEMY(9) DO##_ENEMY(10) DO##_ENEMY(11) \
    }
// clang-format on

/* The rules. */
uint32_t shmup_score(void);
void ship_place(void);
void ship_move(void);
void ship_destroy(void);
void bullets_move(void);
void enemies_move(void);
void bombs_move(void);

/* The picture. Rows from 0 to before page_still_rows hold still, and the stars scroll below them.
 */
extern uint8_t page_still_rows;
extern uint16_t page_first_star_cell;
extern uint8_t page_is_turning;
extern uint8_t star_colours[40];
void draw_init(void);
void draw_prepare(void);
void page_init(void);
void page_show_events(void);
void page_turn(void);
void stars_init(void);
void stars_draw(void);

#endif
