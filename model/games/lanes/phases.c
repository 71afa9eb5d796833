/* From the title to the game and back. */
#include <twin64/random.h>

#include "draw.h"
#include "rules.h"

#include <twin64/define.h>

enum pauses {
    PAUSE_FRAMES = 250,
    OVER_IGNORES_FIRE = 50 /* the player is probably still punching */
};

ZERO_PAGE(uint8_t actor; uint8_t scratch;)

void phase_enter(uint8_t phase)
{
    game.phase = phase;
    game.pause = PAUSE_FRAMES;
    game.events |= EVENT_PHASE;
}

static void show_fight(uint8_t phase)
{
    phase_enter(phase);
    fight_begin();
}

/* Outside a game, fire starts one. */
static void wait_for_player(void)
{
    static uint8_t pressed;

    pressed = (uint8_t)(input.joy & ~game.held);
    game.random = random_after(game.random);
    if (game.phase == PHASE_OVER) {
        if (!--game.pause) {
            show_fight(PHASE_TITLE);
        } else if (game.pause > PAUSE_FRAMES - OVER_IGNORES_FIRE) {
            return;
        }
    }
    if (pressed & JOY_FIRE) {
        waves_begin();
    } else if ((pressed & JOY_DOWN) && game.phase != PHASE_OVER) {
        show_fight(game.phase == PHASE_TITLE ? PHASE_MONITOR : PHASE_TITLE);
    }
}

void game_init(void)
{
    for (actor = 0; actor != ACTORS; ++actor) {
        SET(game.order, ACTORS - 1 - actor);
    }
    show_fight(data.is_game ? PHASE_TITLE : PHASE_MONITOR);
    draw_init();
}

void game_step(void)
{
    game.events = 0;
    if (game.phase == PHASE_WAVE || game.phase == PHASE_READY) {
        waves_step();
    } else if (data.is_game) {
        wait_for_player();
    }
    game.held = input.joy;
    ++game.tick;
    if (game.phase < PHASE_READY) {
        fight_step();
    } else {
        actors_step();
        hits_find();
    }
}
