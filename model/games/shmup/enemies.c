/* The waves: each enemy's flight, and what it meets. */
#include <twin64/box.h>
#include <twin64/chips.h>
#include <twin64/decimal.h>

#include "shmup.h"

enum {
    PHASES = 64,
    ENEMY_EXPLODE_FRAMES = 12,
    BULLET_REACH_X = 12,
    BULLET_REACH_Y = 16,
    SHORTEST_BOMB_WAIT = 6
};

/* The current enemy, and where it is. */
ZERO_PAGE(static uint8_t enemy; static uint8_t y; static uint8_t left; static uint8_t column;
          static uint16_t x; static uint16_t other_x;)
ZERO_PAGE(static uint8_t step; static uint8_t value; static uint8_t kind; static uint8_t bullet;)

/* As the frame's collisions begin: the lines on which an enemy touches the ship, if any. */
ZERO_PAGE(static uint8_t ship_top; static uint8_t ship_lines; static uint8_t may_be_shot;)

#define JOIN(high, low) ((uint16_t)((uint16_t)(high) << 8 | (low)))

/* Each lap brings a life, and halves the time between bombs. */
static void choose_wave(void)
{
    if (game.next_wave == data.wave_count) {
        game.next_wave = data.repeat_from;
        if (game.lap != 7) {
            ++game.lap;
        }
        if (game.lives && game.lives != MAX_LIVES) {
            ++game.lives;
        }
    }
    value = data.wave_bomb_wait[game.next_wave];
    game.bomb_wait = value >> game.lap;
    if (value && game.bomb_wait < SHORTEST_BOMB_WAIT) {
        game.bomb_wait = SHORTEST_BOMB_WAIT;
    }
    game.bomb_timer = game.bomb_wait;
    decimal_add(game.wave, DECIMAL_ONES, 1);
    game.events |= EVENT_WAVE;
}

static void become(void)
{
    game.enemy_kind[enemy] = kind;
    value = data.kind_shape[kind];
    game.enemy_shape[enemy] = value;
    value = data.kind_colour[kind];
    game.enemy_colour[enemy] = value;
}

static void begin_wave(void)
{
    static uint8_t slot;

    choose_wave();
    game.wave_size = game.enemies_left = data.wave_size[game.next_wave];
    game.wave_timer = data.wave_timer[game.next_wave];
    game.phase = 0;
    y = data.wave_y[game.next_wave];
    slot = data.wave_slot[game.next_wave];
    for (enemy = 0; enemy != game.wave_size; ++enemy, ++slot) {
        value = data.slot_active[slot];
        game.enemy_active[enemy] = value;
        kind = data.slot_kind[slot];
        become();
        value = data.slot_home[slot];
        game.enemy_home[enemy] = value;
        value = data.slot_step[slot];
        game.enemy_step[enemy] = value;
        game.enemy_y[enemy] = y;
    }
    ++game.next_wave;
}

static void remove_enemy(void)
{
    game.enemy_active[enemy] = ENEMY_GONE;
    --game.enemies_left;
}

static void explode(void)
{
    game.enemy_explode[enemy] = ENEMY_EXPLODE_FRAMES;
    game.enemy_shape[enemy] = SHAPE_BLAST;
    game.enemy_colour[enemy] = YELLOW;
}

/* An armoured kind turns into another. */
static void take_hit(void)
{
    game.bullet_active[bullet] = 0;
    --game.bullets_flying;
    game.events |= EVENT_HIT;
    kind = game.enemy_kind[enemy];
    decimal_add(game.score, DECIMAL_TENS, data.kind_tens[kind]);
    kind = data.kind_when_hit[kind];
    if (kind == NO_KIND) {
        explode();
    } else {
        become();
    }
}

static void try_bullet(void)
{
    x = JOIN(game.enemy_x_hi[enemy], game.enemy_x_lo[enemy]);
    other_x = JOIN(game.bullet_x_hi[bullet], game.bullet_x_lo[bullet]);
    if (box_near16(x, other_x, BULLET_REACH_X)) {
        take_hit();
    }
}

/* The low byte of x rules out nearly every bullet that y does not. */
#define MEET_BULLET(nth)                                                                      \
    if (game.bullet_active[nth] && (uint8_t)(game.bullet_y[nth] - y) <= 2 * BULLET_REACH_Y && \
        (uint8_t)(game.bullet_x_lo[nth] - left) <= 2 * BULLET_REACH_X) {                      \
        bullet = (nth);                                                                       \
        try_bullet();                                                                         \
    }

static void meet_bullets(void)
{
    y = (uint8_t)(game.enemy_y[enemy] - BULLET_REACH_Y);
    left = (uint8_t)(game.enemy_x_lo[enemy] - BULLET_REACH_X);
    EACH_BULLET(MEET)
}

/* For an enemy that is level with the ship. */
static void try_ship(void)
{
    x = JOIN(game.enemy_x_hi[enemy], game.enemy_x_lo[enemy]);
    x += data.reach_x;
    x -= game.player_x;
    if (x >> 8) {
        return;
    }
    value = (uint8_t)(data.reach_x << 1);
    ++value;
    if ((uint8_t)x < value && !game.enemy_explode[enemy]) {
        explode();
        ship_destroy();
    }
}

static void wait_or_explode(void)
{
    value = game.enemy_active[enemy];
    if (value != ENEMY_FLYING) {
        --value;
        game.enemy_active[enemy] = value;
        return;
    }
    value = game.enemy_explode[enemy];
    --value;
    game.enemy_explode[enemy] = value;
    if (!value) {
        remove_enemy();
    }
}

#define FLY(nth)                                                        \
    game.enemy_step[nth] = step = data.step_next[game.enemy_step[nth]]; \
    column = (uint8_t)(data.step_sway[step] + game.enemy_home[nth]);    \
    game.enemy_x_lo[nth] = data.column_x_lo[column];                    \
    game.enemy_x_hi[nth] = data.column_x_hi[column];                    \
    game.enemy_y[nth] = (uint8_t)(data.step_fall[step] + game.enemy_y[nth]);

#define COLLIDE(nth)                                                \
    if (game.enemy_y[nth] > LAST_Y) {                               \
        remove_enemy();                                             \
    } else {                                                        \
        if (may_be_shot) {                                          \
            meet_bullets();                                         \
        }                                                           \
        if ((uint8_t)(game.enemy_y[nth] - ship_top) < ship_lines) { \
            try_ship();                                             \
        }                                                           \
    }

#define MOVE_ENEMY(nth)                                                          \
    if (game.enemy_active[nth]) {                                                \
        enemy = (nth);                                                           \
        if (game.enemy_active[nth] != ENEMY_FLYING || game.enemy_explode[nth]) { \
            wait_or_explode();                                                   \
        } else {                                                                 \
            FLY(nth)                                                             \
            COLLIDE(nth)                                                         \
        }                                                                        \
    }

/* No enemy's flight depends on another's collisions, so each is done with in one pass. */
void enemies_move(void)
{
    if (game.wave_timer) {
        --game.wave_timer;
    } else if (!game.enemies_left && game.mode == MODE_PLAYING) {
        begin_wave();
    }
    game.phase = (uint8_t)(game.phase + 1) & (PHASES - 1);
    may_be_shot = ship_lines = 0;
    if (game.player_alive) {
        may_be_shot = game.bullets_flying;
        if (!game.safety) {
            ship_top = (uint8_t)(game.player_y - data.reach_y);
            ship_lines = (uint8_t)(data.reach_y << 1);
            ++ship_lines;
        }
    }
    EACH_ENEMY(MOVE)
}
