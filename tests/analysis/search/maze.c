/*
 * A game for the searches' tests. It lists no moves, and its position leaves a clock out. In the
 * corner that data.trap is set for, it goes wrong.
 */
#include <twin64/game.h>

enum {
    SIZE = 12
};

enum trap {
    TRAP_NONE,
    TRAP_INVARIANT,
    TRAP_POINTER,
    TRAP_DIVISION,
    TRAP_RECURSION,
    TRAP_LOOP,
    TRAP_STATIC /* the score rests on a static, which only the tracer can find */
};

#define GAME_SUMMARY "walk to the far corner"
#define GAME_DATA FIELD(uint8_t, trap)
#define GAME_STATE        \
    FIELD(uint8_t, x)     \
    FIELD(uint8_t, y)     \
    FIELD(uint8_t, score) \
    FIELD(uint16_t, clock)
#define GAME_DERIVED VALUE(minutes, game.clock / 3000)
#define GAME_VERDICT EXPECT(score, game.score)
#define GAME_INVARIANTS HOLDS(game.score < 200)
#define GAME_POSITION \
    PART(x)           \
    PART(y)           \
    PART(score)

#include <twin64/state.h>

#include <twin64/define.h>

static volatile uint8_t zero;
static uint8_t *volatile nowhere;
static uint16_t steps;

static uint8_t descend(uint8_t depth)
{
    volatile uint8_t kept = depth;
    return zero ? 0 : (uint8_t)(descend((uint8_t)(depth + 1)) ^ kept);
}

static void spring_trap(void)
{
    if (data.trap == TRAP_INVARIANT) {
        game.score = 200;
    } else if (data.trap == TRAP_POINTER) {
        *nowhere = 1;
    } else if (data.trap == TRAP_DIVISION) {
        game.score = game.x / zero;
    } else if (data.trap == TRAP_RECURSION) {
        game.score = descend(0);
    } else if (data.trap == TRAP_STATIC) {
        game.score = steps > 500;
    }
    while (data.trap == TRAP_LOOP && !zero) {
    }
}

void game_init(void)
{
    game.x = 1;
}

void game_step(void)
{
    ++game.clock;
    ++steps;
    if ((input.joy & JOY_RIGHT) && game.x < SIZE) {
        ++game.x;
    }
    if ((input.joy & JOY_LEFT) && game.x > 0) {
        --game.x;
    }
    if ((input.joy & JOY_DOWN) && game.y < SIZE) {
        ++game.y;
    }
    if ((input.joy & JOY_UP) && game.y > 0) {
        --game.y;
    }
    if (game.x == SIZE && game.y == SIZE && (input.joy & JOY_FIRE)) {
        game.score = 1;
        spring_trap();
    }
}

void game_draw(void)
{
    /* There is nothing to see. */
}
