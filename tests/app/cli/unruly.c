/* A test game with awkward fields, which breaks a rule for each way that the joystick is pushed. */
#include <stdlib.h>

#include <twin64/game.h>

#define GAME_STATE        \
    FIELD(uint8_t, frame) \
    DIGITS(score, 2)
#define GAME_VERDICT EXPECT(big, 4000000000UL + game.frame)
#define GAME_INVARIANTS HOLDS(game.frame != 200)

#include <twin64/define.h>

void game_init(void)
{
}

void game_step(void)
{
    ++game.frame;
#ifdef __CC65__
    game.score[1] = input.joy & JOY_LEFT ? 10 : 0;
#else
    game.score[0] = (input.joy & JOY_LEFT) != 0;
    if (input.joy & JOY_DOWN) {
        exit(EXIT_SUCCESS);
    }
#endif
}

void game_draw(void)
{
    if (input.joy & JOY_UP) {
        game.frame = 0;
    }
}
