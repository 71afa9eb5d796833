#include "sdk/module/list_clock.h"

enum {
    SPRITE_ROWS = 21,
    FIRST_CYCLE = BAD_LINE_CYCLE + 1 /* a line runs from here, so that no stall is cut in two */
};

void list_clock_arm_sprite(struct list_clock *clock, int sprite, int line)
{
    struct fetches *const armed = &clock->armed[sprite];
    if (armed->first < line && armed->first < armed->end) {
        clock->earlier[sprite] = *armed;
    }
    const int y = clock->vic[VIC_SPRITE_Y + 2 * sprite];
    const bool starts = (clock->vic[VIC_SPRITE_ENABLE] >> sprite & 1) != 0 && y >= line &&
                        y >= clock->earlier[sprite].end;
    const int rows = SPRITE_ROWS << (clock->vic[VIC_SPRITE_TALL] >> sprite & 1);
    *armed = (struct fetches){y, starts ? y + rows : y};
}

static bool holds(struct fetches fetches, int line)
{
    return (unsigned)(line - fetches.first) < (unsigned)(fetches.end - fetches.first);
}

unsigned list_clock_sprites(const struct list_clock *clock, int line)
{
    unsigned sprites = 0;
    for (int sprite = 0; sprite < SPRITE_COUNT; ++sprite) {
        sprites |=
            (unsigned)(holds(clock->earlier[sprite], line) || holds(clock->armed[sprite], line))
            << sprite;
    }
    return sprites;
}

/* A bit for each cycle of the line in which the processor runs. */
static uint64_t free_cycles(const struct list_clock *clock, int line)
{
    const uint8_t control =
        line < clock->control_line ? clock->earlier_control : clock->vic[VIC_CONTROL_Y];
    const uint64_t by_cells =
        vic_is_bad_line(control, (uint32_t)line) ? (UINT64_C(1) << BAD_LINE_STALL) - 1 : 0;
    const uint64_t by_sprites =
        (uint64_t)vic_sprite_stalls((uint8_t)list_clock_sprites(clock, line))
        << (vic_sprite_cycle(MODEL_PAL) - BAD_LINE_CYCLE);
    return ~(by_cells | by_sprites) & ((UINT64_C(1) << LINE_CYCLES) - 1);
}

int list_clock_run(const struct list_clock *clock, int time, int cycles)
{
    int line = (time - FIRST_CYCLE) / LINE_CYCLES;
    uint64_t left = free_cycles(clock, line) & ~UINT64_C(0) << (time - FIRST_CYCLE) % LINE_CYCLES;
    while (__builtin_popcountll(left) < cycles) {
        cycles -= __builtin_popcountll(left);
        left = free_cycles(clock, ++line);
    }
    while (--cycles > 0) {
        left &= left - 1;
    }
    return CYCLE_OF(line, FIRST_CYCLE) + __builtin_ctzll(left) + 1;
}
