/* A game's waves. After the last they come round again, with more fury. */
#include "rules.h"

enum {
    READY_FRAMES = 90,
    MAX_FURY = 4
};

static void announce_wave(void)
{
    decimal_add(game.wave_number, DECIMAL_ONES, 1);
    phase_enter(PHASE_READY);
    game.pause = READY_FRAMES;
}

void waves_begin(void)
{
    actors_assign(CAST_GAME);
    for (actor = 0; actor != ACTORS; ++actor) {
        actor_place_in_game();
    }
    hits_clear_counts();
    scratch = game.kind[PLAYER];
    game.health[PLAYER] = data.kind_health[scratch];
    game.lives = MAX_LIVES;
    game.wave = game.fury = game.entered = game.chain = game.foe = 0;
    decimal_clear(game.wave_number);
    decimal_clear(game.score);
    announce_wave();
}

static void end_wave(void)
{
    decimal_add(game.score, DECIMAL_THOUSANDS, 1);
    ++game.wave;
    if (game.wave == data.wave_count) {
        game.wave = game.entered = 0;
        game.fury = (uint8_t)(game.fury + (game.fury < MAX_FURY));
    }
    announce_wave();
}

void waves_step(void)
{
    if (game.phase == PHASE_READY) {
        if (!--game.pause) {
            phase_enter(PHASE_WAVE);
        }
    } else if (!game.present && data.wave_end[game.wave] == game.entered) {
        end_wave();
    }
}
