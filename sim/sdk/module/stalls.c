#include "module/stalls.h"

#include <stdbool.h>

#include "hardware/video/lines.h"

/* Here a line runs from cycle 12 to the next one's 11, so that no stall is cut in two. */
enum {
    FIRST_CYCLE = 12,
    BAD_LINE_STALL = 43,
    SPRITE_STALL = 0x1F /* five cycles, which begin two after those of the sprite before */
};

void stalls_arm_sprite(struct stalls *stalls, int sprite, int line)
{
    struct fetches *const armed = &stalls->armed[sprite];
    if (armed->first < line && armed->first < armed->end) {
        stalls->earlier[sprite] = *armed;
    }
    const int y = stalls->vic[VIC_SPRITE_Y + 2 * sprite];
    const bool starts = (stalls->vic[VIC_SPRITE_ENABLE] >> sprite & 1) != 0 && y >= line &&
                        y >= stalls->earlier[sprite].end;
    const int rows = SPRITE_ROWS << (stalls->vic[VIC_SPRITE_TALL] >> sprite & 1);
    *armed = (struct fetches){y, starts ? y + rows : y};
}

static bool holds(struct fetches fetches, int line)
{
    return (unsigned)(line - fetches.first) < (unsigned)(fetches.end - fetches.first);
}

unsigned stalls_sprites(const struct stalls *stalls, int line)
{
    unsigned sprites = 0;
    for (int sprite = 0; sprite < SPRITE_COUNT; ++sprite) {
        sprites |=
            (unsigned)(holds(stalls->earlier[sprite], line) || holds(stalls->armed[sprite], line))
            << sprite;
    }
    return sprites;
}

/* A bit for each cycle of the line in which the processor runs. */
static uint64_t free_cycles(const struct stalls *stalls, int line)
{
    const uint8_t control =
        line < stalls->control_line ? stalls->earlier_control : stalls->vic[VIC_CONTROL_Y];
    uint64_t stalled =
        line_events(line, control) & LINE_IS_BAD ? (UINT64_C(1) << BAD_LINE_STALL) - 1 : 0;
    for (unsigned sprites = stalls_sprites(stalls, line); sprites != 0; sprites &= sprites - 1) {
        stalled |= (uint64_t)SPRITE_STALL << (BAD_LINE_STALL + 2 * __builtin_ctz(sprites));
    }
    return ~stalled & ((UINT64_C(1) << LINE_CYCLES) - 1);
}

int stalls_run(const struct stalls *stalls, int time, int cycles)
{
    int line = (time - FIRST_CYCLE) / LINE_CYCLES;
    uint64_t left = free_cycles(stalls, line) & ~UINT64_C(0) << (time - FIRST_CYCLE) % LINE_CYCLES;
    while (__builtin_popcountll(left) < cycles) {
        cycles -= __builtin_popcountll(left);
        left = free_cycles(stalls, ++line);
    }
    while (--cycles > 0) {
        left &= left - 1;
    }
    return CYCLE_OF(line, FIRST_CYCLE) + __builtin_ctzll(left) + 1;
}
