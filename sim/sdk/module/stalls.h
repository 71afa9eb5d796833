/*
 * When the processor runs, during the part of a scan that a raster list covers. Bad lines and
 * sprites stall it. The timing is PAL's, whose lines are the shorter.
 */
#ifndef SIM_SDK_MODULE_STALLS_H
#define SIM_SDK_MODULE_STALLS_H

#include <stdint.h>

#include <twin64/chips.h>

enum {
    LINE_CYCLES = 63
};

/* A time: cycles count from 1, and may lie before the line or after it. */
#define CYCLE_OF(line, cycle) ((line)*LINE_CYCLES + (cycle))

struct stalls {
    uint8_t vic[VIC_REGISTER_COUNT]; /* as they stand */
    int control_line;                /* $D011 has stood since this line... */
    uint8_t earlier_control;         /* ...and was this before */

    /* A sprite is fetched at the end of each line from `first` to before `end`. */
    struct fetches {
        int first;
        int end;
    } earlier[SPRITE_COUNT], armed[SPRITE_COUNT];
};

/* Call it for each sprite at first, and then whenever its y, height or enable bit changes. */
void stalls_arm_sprite(struct stalls *stalls, int sprite, int line);

/* A bit for each sprite that is fetched at the end of this line, and so shown on the next. */
unsigned stalls_sprites(const struct stalls *stalls, int line);

/* The time after so many cycles of work, which begins at `time`. */
int stalls_run(const struct stalls *stalls, int time, int cycles);

#endif
