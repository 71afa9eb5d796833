/* A game's waves. After the last comes the ending, or they come round again with more fury. */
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

static void bring_in_partner(void)
{
    game.driver[PARTNER] = DRIVER_JOYSTICK;
    game.mode[PARTNER] = MODE_FREE;
    game.kind[PARTNER] = data.start_kind[CAST_PARTNER];
    game.facing[PARTNER] = data.start_facing[CAST_PARTNER];
    actor_place(PARTNER, CAST_PARTNER);
    fighter_heal(PARTNER);
}

void waves_begin(uint8_t has_partner)
{
    uint8_t actor;

    actors_assign(CAST_GAME);
    for (actor = 0; actor != ACTORS; ++actor) {
        actor_place(actor, (uint8_t)(CAST_GAME + actor));
    }
    fighter_heal(PLAYER);
    if (has_partner) {
        bring_in_partner();
    }
    hits_clear_counts();
    game.lives = MAX_LIVES;
    game.wave = game.fury = game.entered = game.chain = game.chain2 = game.foe = 0;
    decimal_clear(game.wave_number);
    decimal_clear(game.score);
    announce_wave();
}

static void end_wave(void)
{
    decimal_add(game.score, DECIMAL_THOUSANDS, 1);
    if (game.wave != (uint8_t)(data.wave_count - 1)) {
        ++game.wave;
    } else if (data.has_ending) {
        decimal_add(game.score, DECIMAL_THOUSANDS, game.lives);
        phase_end_game(PHASE_WON);
        return;
    } else {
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
