/* Each function has locals that must outlast a call, by each way in which one can be made. */
#include <twin64/game.h>
#include <twin64/tiles.h>

#define GAME_STATE        \
    FIELD(uint8_t, tick)  \
    FIELD(uint8_t, flags) \
    FIELD(uint16_t, sum)

#include <twin64/define.h>

const uint8_t tile_shift = 3;

static uint8_t scramble(uint8_t value)
{
    const uint8_t high = value >> 3;

    if (value & 1) {
        return high;
    }
    value ^= 0x5A;
    return (uint8_t)(value + high);
}

uint8_t tile_flags_at(uint8_t column, uint8_t row)
{
    const uint8_t mixed = column ^ row;
    const uint8_t scrambled = scramble(mixed);

    return scrambled & mixed;
}

static uint8_t triple(uint8_t value)
{
    const uint8_t twice = (uint8_t)(value << 1);

    return (uint8_t)(twice + value);
}

static uint8_t (*const operations[])(uint8_t) = {scramble, triple};

static uint16_t through_pointer(uint8_t which)
{
    const uint16_t before = game.sum;
    const uint8_t result = operations[which & 1](game.tick);

    return (uint16_t)(before + result + which);
}

static void through_library(uint8_t y)
{
    const uint8_t before = game.flags;
    const uint8_t found = tiles_under(game.tick, y & 63, 9, 9);

    game.flags = before ^ found;
}

static void both(uint8_t seed)
{
    const uint8_t next = (uint8_t)(seed + 1);

    game.sum = through_pointer(seed);
    through_library(next);
    game.tick = next;
}

void game_init(void)
{
}

void game_step(void)
{
    both(game.tick);
}

void game_draw(void)
{
}
