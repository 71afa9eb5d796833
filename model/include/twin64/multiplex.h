/*
 * The multiplexer: up to 16 sprites on the VIC-II's 8. They go into a raster list, in any order:
 *
 *   raster_begin();
 *   multiplex_add(game.x, game.y, SHAPE_POINTER(0), LIGHT_BLUE);
 *   ...                  more sprites, and any raster_write
 *   multiplex_end();     in place of raster_end
 *
 * A hardware sprite can show another from 26 lines further down. Sprites that crowd closer than the
 * eight can serve take turns, frame by frame. With eight or fewer, the first added is in front.
 *
 * The list drives the sprites' positions, colours, pointers and VIC_SPRITE_ENABLE. Set multicolour,
 * width and priority alike for all eight, and leave them 21 lines high.
 */
#ifndef TWIN64_MULTIPLEX_H
#define TWIN64_MULTIPLEX_H

#include <twin64/raster.h>

/* x is 0-511. These are macros, and cc65 does best with plain variables and constants. */
#define multiplex_add(x, top, shape_pointer, ink) \
    multiplex_add_split((uint8_t)(x), (uint8_t)((x) >> 8), top, shape_pointer, ink)

/* The same, for an x that is kept as two bytes. */
#define multiplex_add_split(low, high, top, shape_pointer, ink) \
    do {                                                        \
        raster_note(RASTER_ADDS_SPRITE);                        \
        raster.x_low[raster_next_sprite] = (low);               \
        raster.x_high[raster_next_sprite] = (high);             \
        raster.y[raster_next_sprite] = (top);                   \
        raster.pointer[raster_next_sprite] = (shape_pointer);   \
        raster.colour[raster_next_sprite] = (ink);              \
        ++raster_next_sprite;                                   \
    } while (0)

void multiplex_end(void);

#endif
