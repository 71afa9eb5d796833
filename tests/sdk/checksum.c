/* A game that sums its state as plain bytes, and so must see the 6502's layout on the PC. */
#include <twin64/game.h>

#define GAME_STATE           \
    ARRAY(uint8_t, trail, 3) \
    FIELD(uint8_t, sum)
#define GAME_VERDICT EXPECT(sum, game.sum)

#include <twin64/define.h>

void game_init(void)
{
    game.trail[2] = 1;
}

void game_step(void)
{
    const uint8_t *byte = (const uint8_t *)&game;
    uint8_t sum = 0;
    uint8_t left;

    for (left = sizeof game - 1; left != 0; --left) {
        sum += *byte++;
    }
    game.sum = sum;
}

void game_draw(void)
{
}
