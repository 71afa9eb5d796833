/* Each enemy's flight, and what it meets. */
#include <twin64/box.h>
#include <twin64/chips.h>
#include <twin64/decimal.h>

#include "shmup.h"

enum {
    ENEMY_EXPLODE_FRAMES = 12,
    BULLET_REACH_X = 12,
    BULLET_REACH_Y = 16,
    FAR_COLUMNS = 64 /* x values with close low bytes are either close or 128 columns apart */
};

void enemy_look_like_kind(uint8_t enemy)
{
    const uint8_t kind = game.enemy_kind[enemy];
    const uint8_t shape = data.kind_shape[kind];
    const uint8_t colour = data.kind_colour[kind];

    game.enemy_shape[enemy] = shape;
    game.enemy_colour[enemy] = colour;
}

void enemy_explode(uint8_t enemy)
{
    game.enemy_explode[enemy] = ENEMY_EXPLODE_FRAMES;
    game.enemy_shape[enemy] = SHAPE_BLAST;
    game.enemy_colour[enemy] = YELLOW;
}

uint8_t enemy_column(uint8_t enemy)
{
    return COLUMN_OF(game.enemy_x, enemy);
}

static void remove_enemy(uint8_t enemy)
{
    game.enemy_active[enemy] = ENEMY_GONE;
    --game.enemies_left;
}

/* For an enemy that has passed the lowest line. The boss is held there, and any other has left. */
static uint8_t stays_at_lowest(uint8_t enemy)
{
    if (game.lowest_y == LAST_Y) {
        remove_enemy(enemy);
        return 0;
    }
    game.enemy_y[enemy] = game.lowest_y;
    return 1;
}

/* An armoured kind turns into another. */
static void take_hit(uint8_t enemy)
{
    const uint8_t kind = game.enemy_kind[enemy];
    const uint8_t next_kind = data.kind_when_hit[kind];

    if (kind >= MAX_KINDS) {
        boss_take_hit(enemy);
        return;
    }
    decimal_add(game.score, DECIMAL_TENS, data.kind_tens[kind]);
    if (next_kind != NO_KIND) {
        game.enemy_kind[enemy] = next_kind;
        enemy_look_like_kind(enemy);
        return;
    }
    enemy_explode(enemy);
    if (data.kills_per_capsule) {
        capsule_count_kill(enemy);
    }
}

/* For a bullet that is level with the enemy, and whose x is close in its low byte. */
static void meet_bullet(uint8_t enemy, uint8_t bullet)
{
    const uint8_t own_column = enemy_column(enemy);
    const uint8_t its_column = COLUMN_OF(game.bullet_x, bullet);

    if (box_near8(own_column, its_column, FAR_COLUMNS)) {
        game.bullet_active[bullet] = 0;
        --game.bullets_flying;
        game.events |= EVENT_HIT;
        take_hit(enemy);
    }
}

/* The same for the ship. Ramming does the boss no harm. */
static void meet_ship(uint8_t enemy)
{
    const uint8_t own_column = enemy_column(enemy);
    const uint8_t ship_column = SHIP_COLUMN;

    if (box_near8(own_column, ship_column, FAR_COLUMNS) && !game.enemy_explode[enemy]) {
        if (!game.boss_health) {
            enemy_explode(enemy);
        }
        ship_destroy();
    }
}

/*
 * The rest is the profile's hottest path, and as a loop it makes the busiest frames late on NTSC.
 * So it is written out for each enemy, since cc65's code for a constant index takes half the time,
 * and it makes a call only for a likely collision: the low byte of x rules out nearly all others.
 */
#define FLY(nth)                                                        \
    game.enemy_step[nth] = step = data.step_next[game.enemy_step[nth]]; \
    column = (uint8_t)(data.step_sway[step] + game.enemy_home[nth]);    \
    game.enemy_x_lo[nth] = data.column_x_lo[column];                    \
    game.enemy_x_hi[nth] = data.column_x_hi[column];                    \
    game.enemy_y[nth] = (uint8_t)(data.step_fall[step] + game.enemy_y[nth]);

#define TRY_BULLET(nth, bullet)                                             \
    if ((uint8_t)(game.bullet_x_lo[bullet] - left) <= 2 * BULLET_REACH_X && \
        (uint8_t)(game.bullet_y[bullet] - top) <= 2 * BULLET_REACH_Y &&     \
        game.bullet_active[bullet]) {                                       \
        meet_bullet(nth, bullet);                                           \
    }

#define COLLIDE(nth)                                                 \
    if (may_be_shot) {                                               \
        top = (uint8_t)(game.enemy_y[nth] - BULLET_REACH_Y);         \
        left = (uint8_t)(game.enemy_x_lo[nth] - BULLET_REACH_X);     \
        TRY_BULLET(nth, 0)                                           \
        TRY_BULLET(nth, 1)                                           \
        TRY_BULLET(nth, 2)                                           \
    }                                                                \
    if ((uint8_t)(game.enemy_y[nth] - ship_top) < ship_lines &&      \
        (uint8_t)(game.enemy_x_lo[nth] - ship_left) <= ship_width) { \
        meet_ship(nth);                                              \
    }

#define MOVE_ENEMY(nth)                                                   \
    if (game.enemy_active[nth] != ENEMY_FLYING) {                         \
        if (game.enemy_active[nth] != ENEMY_GONE) {                       \
            --game.enemy_active[nth];                                     \
        }                                                                 \
    } else if (game.enemy_explode[nth]) {                                 \
        if (!--game.enemy_explode[nth]) {                                 \
            remove_enemy(nth);                                            \
        }                                                                 \
    } else {                                                              \
        FLY(nth)                                                          \
        if (game.enemy_y[nth] <= game.lowest_y || stays_at_lowest(nth)) { \
            COLLIDE(nth)                                                  \
        }                                                                 \
    }

/* No enemy's flight depends on another's collisions, so each is done with in one pass. */
void enemies_move(void)
{
    const uint8_t may_be_shot = game.player_alive ? game.bullets_flying : 0;
    const uint8_t ship_top = (uint8_t)(game.player_y - data.reach_y);
    const uint8_t ship_left = (uint8_t)((uint8_t)game.player_x - data.reach_x);
    const uint8_t ship_width = (uint8_t)(data.reach_x << 1);
    const uint8_t ship_lines =
        game.player_alive && !game.safety ? (uint8_t)(data.reach_y << 1) | 1 : 0;
    uint8_t step;
    uint8_t column;
    uint8_t top;
    uint8_t left;

    EACH_ENEMY(MOVE)
}
