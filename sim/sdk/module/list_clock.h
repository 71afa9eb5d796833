/*
 * When the processor runs, as a raster list changes the registers under it. The VIC-II's own
 * vic_lines.h says which cycles are stolen. The timing is PAL's, whose lines are the shorter.
 */
#ifndef SIM_SDK_MODULE_LIST_CLOCK_H
#define SIM_SDK_MODULE_LIST_CLOCK_H

#include "hardware/c64/vic_lines.h"

#define LINE_CYCLES ((int)model_timing(MODEL_PAL).cycles_per_line)

/* A time: cycles count from 1, and may lie before the line or after it. */
#define CYCLE_OF(line, cycle) ((line)*LINE_CYCLES + (cycle))

struct list_clock {
    uint8_t vic[VIC_REGISTER_COUNT]; /* as they stand */
    int control_line;                /* $D011 has stood since this line... */
    uint8_t earlier_control;         /* ...and was this before */

    /*
     * A sprite is fetched at the end of so many lines from its first. The first eight are as the
     * sprites are armed, and the others as they were before. The compiler tests all 16 at once.
     */
    int16_t first_line[2 * SPRITE_COUNT];
    uint16_t line_count[2 * SPRITE_COUNT];
};

/* The line after the last on which an armed sprite is fetched. */
static inline int list_clock_end_line(const struct list_clock *clock, int sprite)
{
    return clock->first_line[sprite] + clock->line_count[sprite];
}

/* Call it for each sprite at first, and then whenever its y, height or enable bit changes. */
void list_clock_arm_sprite(struct list_clock *clock, int sprite, int line);

/* A bit for each sprite that is fetched at the end of this line, and so shown on the next. */
unsigned list_clock_sprites(const struct list_clock *clock, int line);

/* The time after so many cycles of work, which begins at `time`. */
int list_clock_run(const struct list_clock *clock, int time, int cycles);

#endif
