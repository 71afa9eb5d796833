#include "sdk/module/list_clock.h"

enum {
    SPRITE_ROWS = 21,
    FIRST_CYCLE = BAD_LINE_CYCLE + 1 /* a line runs from here, so that no stall is cut in two */
};

void list_clock_arm_sprite(struct list_clock *clock, int sprite, int line)
{
    const int earlier = SPRITE_COUNT + sprite;
    if (clock->first_line[sprite] < line && clock->line_count[sprite] > 0) {
        clock->first_line[earlier] = clock->first_line[sprite];
        clock->line_count[earlier] = clock->line_count[sprite];
    }
    const uint8_t y = clock->vic[VIC_SPRITE_Y + 2 * sprite];
    const bool starts = (clock->vic[VIC_SPRITE_ENABLE] >> sprite & 1) != 0 && y >= line &&
                        y >= list_clock_end_line(clock, earlier);
    const int rows = SPRITE_ROWS << (clock->vic[VIC_SPRITE_TALL] >> sprite & 1);
    clock->first_line[sprite] = y;
    clock->line_count[sprite] = (uint16_t)(starts ? rows : 0);
}

unsigned list_clock_sprites(const struct list_clock *clock, int line)
{
    static const uint16_t bits[] = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    uint16_t sprites = 0;
    for (int at = 0; at < 2 * SPRITE_COUNT; ++at) {
        const bool is_fetched = (uint16_t)(line - clock->first_line[at]) < clock->line_count[at];
        sprites |= (uint16_t)(bits[at] & -is_fetched);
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
    for (;; left = free_cycles(clock, ++line)) {
        while (left != 0) {
            const int start = __builtin_ctzll(left);
            const int length = __builtin_ctzll(~(left >> start));
            if (cycles <= length) {
                return CYCLE_OF(line, FIRST_CYCLE) + start + cycles;
            }
            cycles -= length;
            left &= ~UINT64_C(0) << (start + length);
        }
    }
}
