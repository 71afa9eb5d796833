/* One wave follows another, and then comes the ending or another lap. */
#include <twin64/decimal.h>

#include "shmup.h"

enum {
    PHASES = 64,
    LAST_LAP = 7,
    SHORTEST_BOMB_WAIT = 6
};

static void begin_lap(void)
{
    game.next_wave = data.repeat_from;
    if (game.lap != LAST_LAP) {
        ++game.lap;
    }
    if (game.lives && game.lives != MAX_LIVES) {
        ++game.lives;
    }
}

/* Each lap halves the time between bombs. */
static uint8_t bomb_wait(uint8_t wave)
{
    const uint8_t first_wait = data.wave_bomb_wait[wave];
    const uint8_t wait = first_wait >> game.lap;

    return first_wait && wait < SHORTEST_BOMB_WAIT ? SHORTEST_BOMB_WAIT : wait;
}

static void place_enemies(uint8_t wave)
{
    const uint8_t y = data.wave_y[wave];
    uint8_t slot = data.wave_slot[wave];
    uint8_t enemy;

    for (enemy = 0; enemy != game.wave_size; ++enemy, ++slot) {
        const uint8_t active = data.slot_active[slot];
        const uint8_t home = data.slot_home[slot];
        const uint8_t step = data.slot_step[slot];
        const uint8_t kind = data.slot_kind[slot];

        game.enemy_active[enemy] = active;
        game.enemy_home[enemy] = home;
        game.enemy_step[enemy] = step;
        game.enemy_y[enemy] = y;
        game.enemy_kind[enemy] = kind;
        enemy_look_like_kind(enemy);
    }
}

static void begin_wave(void)
{
    const uint8_t wave = game.next_wave;

    ++game.next_wave;
    game.wave_size = game.enemies_left = data.wave_size[wave];
    game.wave_timer = data.wave_timer[wave];
    game.bomb_timer = game.bomb_wait = bomb_wait(wave);
    game.phase = 0;
    game.lowest_y = LAST_Y;
    if (data.boss_health && game.next_wave == data.wave_count) {
        game.boss_health = data.boss_health;
        game.lowest_y = data.boss_y;
    }
    place_enemies(wave);
    decimal_add(game.wave, DECIMAL_ONES, 1);
    game.events |= EVENT_WAVE;
}

static void follow_wave(void)
{
    if (game.next_wave != data.wave_count) {
        begin_wave();
    } else if (!data.has_ending) {
        begin_lap();
        begin_wave();
    } else if (game.player_alive) {
        flow_win();
    }
}

void waves_advance(void)
{
    if (game.wave_timer) {
        --game.wave_timer;
    } else if (!game.enemies_left && game.mode == MODE_PLAYING) {
        follow_wave();
    }
    game.phase = (uint8_t)(game.phase + 1) & (PHASES - 1);
}
