/* Two players on a line, for the tests of the second joystick, the control keys and the font. */
#include <twin64/c64.h>
#include <twin64/game.h>
#include <twin64/text.h>

#define GAME_PLAYERS 2
#define GAME_STATE       \
    ARRAY(uint8_t, x, 2) \
    FIELD(uint8_t, joy2) \
    FIELD(uint8_t, key)  \
    FIELD(uint8_t, duels)
#define GAME_POSITION \
    PART(x)           \
    PART(duels)
#define GAME_VERDICT          \
    EXPECT(first, game.x[0])  \
    EXPECT(second, game.x[1]) \
    EXPECT(key, game.key)
#include <twin64/define.h>

void game_init(void)
{
    static uint8_t code;

#ifndef GAME_CONTROL_KEYS
    text_extend_font();
#endif
    text_box(c64_screen, 12, 3);
    text_print(c64_screen + SCREEN_CELL(1, 1), "Two {jog}!");
    text_print(c64_screen + SCREEN_CELL(4, 0), "The quick brown fox jumps over lazy dogs");
    for (code = 0; code < 64; ++code) {
        c64_screen[SCREEN_CELL(6, 0) + 2 * code] = (uint8_t)(BOX_HORIZONTAL + code);
    }
}

static void move(uint8_t player, uint8_t joy)
{
    if ((joy & JOY_RIGHT) && game.x[player] < 20) {
        ++game.x[player];
    } else if ((joy & JOY_LEFT) && game.x[player] > 0) {
        --game.x[player];
    }
}

void game_step(void)
{
    move(0, input.joy);
    move(1, input.joy2);
    game.joy2 = input.joy2;
    if (input.key_count != 0) {
        game.key = input.keys[input.key_count - 1];
    }
    if (game.x[1] == 20 && (input.joy & input.joy2 & JOY_FIRE)) {
        game.duels = 1;
#if defined(HAS_BUG) && defined(__CC65__)
        game.duels = 2;
#endif
    }
}

void game_draw(void)
{
    text_decimal(c64_screen + SCREEN_CELL(12, 0), game.x[1], 2);
}
