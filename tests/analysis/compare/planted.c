/* A game whose 6502 build has one fault, chosen by PLANTED, on frame 300. With 0 it prints. */
#include <stdio.h>

#include <twin64/c64.h>
#include <twin64/game.h>

#define GAME_SUMMARY "goes wrong on the 6502"
#define GAME_STATE         \
    FIELD(uint16_t, ticks) \
    FIELD(uint8_t, p1_x)   \
    FIELD(uint8_t, p2_x)   \
    FIELD(uint8_t, score)  \
    ARRAY(uint8_t, cells, 8)

#include <twin64/define.h>

#define WRONG_FIELD 1
#define WRONG_CELL 2
#define WRONG_SCREEN_CELL 3
#define HANG_AFTER_WRONG_FIELD 4
#define HANG 5
#define SIMILAR_FIELDS 6

#ifdef __CC65__
static uint8_t planted = PLANTED;
#define IS_PLANTED(fault, frame) (planted == (fault) && game.ticks == (frame))
#else
#define IS_PLANTED(fault, frame) 0
#endif

void game_init(void)
{
}

void game_step(void)
{
    ++game.ticks;
#if PLANTED == 0 && !defined(__CC65__)
    printf("tick %d\n", game.ticks);
#endif
    game.score += IS_PLANTED(WRONG_FIELD, 300) | IS_PLANTED(HANG_AFTER_WRONG_FIELD, 300);
    game.cells[5] += IS_PLANTED(WRONG_CELL, 300);
    while (IS_PLANTED(HANG_AFTER_WRONG_FIELD, 303) | IS_PLANTED(HANG, 300)) {
    }
    if (input.joy == JOY_LEFT) {
        game.p1_x += IS_PLANTED(SIMILAR_FIELDS, 300);
    } else if (input.joy == JOY_RIGHT) {
        game.p2_x += IS_PLANTED(SIMILAR_FIELDS, 300);
    }
}

void game_draw(void)
{
    c64_screen[SCREEN_CELL(3, 7)] = IS_PLANTED(WRONG_SCREEN_CELL, 300);
}
