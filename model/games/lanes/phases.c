/* From the title to the game and back. */
#include <twin64/random.h>
#include <twin64/timing.h>

#include "draw.h"
#include "rules.h"

#include <twin64/define.h>

enum pauses {
    PAUSE_FRAMES = 250,
    PAINT_FRAMES = 40,     /* the last screen is whole before the disk stops the game */
    OVER_IGNORES_FIRE = 50 /* the player is probably still punching */
};

void phase_enter(uint8_t phase)
{
    game.phase = phase;
    game.pause = PAUSE_FRAMES;
    game.events |= EVENT_PHASE;
}

void phase_end_game(uint8_t phase)
{
    high_score_offer(game.best, game.best_stage, game.score);
    phase_enter(phase);
}

static void show_fight(uint8_t phase)
{
    phase_enter(phase);
    fight_begin();
}

/* Outside a game, fire starts one: for two, if it is the second player's. */
static void wait_for_player(uint8_t pressed, uint8_t pressed2)
{
    game.random = random_after(game.random);
    if (game.phase == PHASE_OVER) {
        if (!--game.pause) {
            show_fight(PHASE_TITLE);
        } else if (game.pause > PAUSE_FRAMES - OVER_IGNORES_FIRE) {
            return;
        }
    }
    if ((pressed2 & JOY_FIRE) && data.has_partner) {
        waves_begin(1);
    } else if (pressed & JOY_FIRE) {
        waves_begin(0);
    } else if ((pressed & JOY_DOWN) && game.phase != PHASE_OVER) {
        show_fight(game.phase == PHASE_TITLE ? PHASE_MONITOR : PHASE_TITLE);
    }
}

static void wait_on_ending(uint8_t pressed)
{
    if (game.pause) {
        --game.pause;
    } else if (pressed & JOY_FIRE) {
        show_fight(PHASE_TITLE);
    }
}

/* Fire that is held while the disk is in use counts as pressed when it is done. */
static void follow_phase(void)
{
    const uint8_t heeded = IS_AT_THE_DISK ? JOY_ALL - JOY_FIRE : JOY_ALL;
    const uint8_t joy = input.joy & heeded;
    const uint8_t joy2 = input.joy2 & heeded;
    const uint8_t pressed = (uint8_t)(joy & ~game.held);
    const uint8_t pressed2 = (uint8_t)(joy2 & ~game.held2);

    game.held = joy;
    game.held2 = joy2;
    if (IS_FIGHTING) {
        waves_step();
    } else if (game.phase == PHASE_WON) {
        wait_on_ending(pressed | pressed2);
    } else {
        wait_for_player(pressed, pressed2);
    }
}

void game_init(void)
{
    uint8_t rank;

    for (rank = 0; rank != ACTORS; ++rank) {
        game.order[rank] = (uint8_t)(ACTORS - 1 - rank);
    }
    show_fight(data.is_game ? PHASE_TITLE : PHASE_MONITOR);
    draw_init();
}

void game_step(void)
{
    game.events = 0;
    if (data.is_game) {
        follow_phase();
    } else {
        game.held = input.joy;
    }
    ++game.tick;
    if (game.phase < PHASE_READY) {
        fight_step();
    } else {
        actors_step();
        hits_find();
    }
    if (IS_AT_THE_DISK && (game.phase < PHASE_READY || game.pause < PAUSE_FRAMES - PAINT_FRAMES)) {
        high_score_keep((const char *)data.save_name, game.best, game.best_stage);
    }
}
