/* A times table: the joystick sets two numbers, and an assembly routine multiplies them. */
#include <twin64/c64.h>
#include <twin64/game.h>
#include <twin64/text.h>

#include "multiply.h"

#define GAME_SUMMARY "an assembly routine, and its twin in C"
#define GAME_STATE    \
    FIELD(uint8_t, a) \
    FIELD(uint8_t, b) \
    FIELD(uint16_t, product)
#define GAME_VERDICT EXPECT(product, game.product)

#include <twin64/define.h>

void game_init(void)
{
    text_print(c64_screen + SCREEN_CELL(12, 11), "    X     =");
}

void game_step(void)
{
    if (input.joy & JOY_RIGHT) {
        ++game.a;
    } else if (input.joy & JOY_LEFT) {
        --game.a;
    }
    if (input.joy & JOY_UP) {
        ++game.b;
    } else if (input.joy & JOY_DOWN) {
        --game.b;
    }
    game.product = multiply(game.a, game.b);
}

void game_draw(void)
{
    text_decimal(c64_screen + SCREEN_CELL(12, 11), game.a, 3);
    text_decimal(c64_screen + SCREEN_CELL(12, 17), game.b, 3);
    text_decimal(c64_screen + SCREEN_CELL(12, 23), game.product, 5);
}
