/*
 * The VIC-II's timing within one line, with no state. A game's module includes this too.
 * A line's cycles count from 0 here, and from 1 in most books.
 */
#ifndef SIM_HARDWARE_C64_VIC_LINES_H
#define SIM_HARDWARE_C64_VIC_LINES_H

#include <stdbool.h>

#include <twin64/chips.h>

#include "base/model.h"

enum vic_line_timing {
    FIRST_BAD_LINE = 48,
    LAST_BAD_LINE = 247,
    BAD_LINE_CYCLE = 11, /* the first that it steals */
    BAD_LINE_STALL = 43,
    BUS_TAKEOVER = 3,     /* the first cycles of a stall, in which the processor can still write */
    SPRITE_STALL_END = 19 /* counted from vic_sprite_cycle */
};

/* In a scan whose display was on during FIRST_BAD_LINE. */
static inline bool vic_is_bad_line(uint8_t control_y, uint32_t line)
{
    return ((line ^ control_y) & CONTROL_SCROLL) == 0 && line >= FIRST_BAD_LINE &&
           line <= LAST_BAD_LINE;
}

/* The line on which the upper border ends, if the display is on. */
static inline uint32_t vic_top_line(uint8_t control_y)
{
    return control_y & CONTROL_Y_25_ROWS ? 51 : 55;
}

/* The line on which the lower border begins. */
static inline uint32_t vic_bottom_line(uint8_t control_y)
{
    return control_y & CONTROL_Y_25_ROWS ? 251 : 247;
}

/* The cycle in which the chip looks for sprites that begin on the next line, and may first stall.
 */
static inline uint8_t vic_sprite_cycle(enum model model)
{
    return model == MODEL_PAL ? 54 : 55;
}

/*
 * A bit for each cycle, from vic_sprite_cycle on and into the next line, that these sprites steal.
 * Each takes five, and begins two after the one before.
 */
static inline uint32_t vic_sprite_stalls(uint8_t sprites)
{
    static const uint8_t spread[16] = {0x00, 0x01, 0x04, 0x05, 0x10, 0x11, 0x14, 0x15,
                                       0x40, 0x41, 0x44, 0x45, 0x50, 0x51, 0x54, 0x55};
    const uint32_t firsts = spread[sprites % 16] + 256U * spread[sprites / 16];
    return firsts * 3 | firsts * 12 | firsts << 4;
}

#endif
