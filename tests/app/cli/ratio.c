/* A test game whose expressions divide by zero until fire is pressed. */
#include <twin64/game.h>

#define GAME_STATE        \
    FIELD(uint8_t, shots) \
    FIELD(uint8_t, hits)
#define GAME_DERIVED                      \
    VALUE(misses, game.shots - game.hits) \
    VALUE(rate, 100 * game.hits / game.shots)
#define GAME_VERDICT        \
    EXPECT(hits, game.hits) \
    EXPECT(accuracy, 100 * game.hits / game.shots)

#include <twin64/define.h>

void game_init(void)
{
}

void game_step(void)
{
    game.shots += (input.joy & JOY_FIRE) != 0;
#ifdef __CC65__
    game.hits += (input.joy & JOY_LEFT) != 0;
#endif
}

void game_draw(void)
{
}
