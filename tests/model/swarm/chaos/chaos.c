#include "chaos.h"

#include <twin64/define.h>

static uint8_t at;
static uint8_t value;

static void draw_any(void)
{
    if (!++game.cursor) {
        game.round += 37;
    }
    value = data.noise[game.cursor] ^ game.round;
}

static void draw_x(void)
{
    draw_any();
    if (value >= VCS_WIDTH) {
        value -= 256 - VCS_WIDTH;
    }
}

static void scatter(void)
{
    draw_any();
    at = value & 15;
    if (at < VCS_OBJECTS) {
        draw_x();
        game.object_x[at] = value;
        draw_any();
        game.object_y[at] = value;
        value &= 15;
        game.object_look[at] = value;
    }
}

/* Takes 20 cycles for each loop, on the 6502 alone. */
static void idle(void)
{
#ifdef __CC65__
    at = data.idle_loops;
again:
    __asm__("jsr %v", game_init);
    __asm__("dec %v", at);
    __asm__("bne %g", again);
#endif
}

/*
 * On the 6502 alone, left keeps something outside the state, and right makes that show. With fire,
 * it is a reading of the timer, which twin64 cannot predict.
 */
#ifdef __CC65__
static uint8_t hidden;
#endif

static void remember(void)
{
#ifdef __CC65__
    if (input.joy == JOY_LEFT) {
        hidden = 1;
    } else if (input.joy == (JOY_LEFT | JOY_FIRE)) {
        hidden = *(volatile uint8_t *)0x284;
    } else if (input.joy == JOY_RIGHT && hidden != 0) {
        ++game.round;
    }
#endif
}

void game_init(void)
{
}

void game_step(void)
{
    if (input.joy == JOY_FIRE) {
        idle();
        return;
    }
#ifdef __CC65__
    while (input.joy == JOY_DOWN) {
    }
#endif
    remember();
    scatter();
    scatter();
    for (at = 0; at < VCS_MISSILES; ++at) {
        draw_x();
        game.missile_x[at] = value;
        draw_any();
        game.missile_y[at] = value;
    }
    draw_x();
    game.player_x = input.joy == JOY_UP ? VCS_WIDTH : value;
    draw_any();
    game.player_y = value;
    game.player_look = (uint8_t)((value & 7) + 16);
    draw_any();
    game.playfield_colour = value;
    game.gauge = game.cursor;
    at = value & 3;
    value = (uint8_t)((uint8_t)(value >> 5) + at);
    game.score[at] = value < 10 ? value : 0;
}
