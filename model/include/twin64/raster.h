/*
 * The raster list: register writes by raster line, for splits and for reusing sprites.
 *
 * A draw builds a list between raster_begin and raster_end, in rising order of line. The port plays
 * it from the next scan on, over and over, until a draw builds another.
 */
#ifndef TWIN64_RASTER_H
#define TWIN64_RASTER_H

#include <stdint.h>

enum raster_limits {
    RASTER_LIST_SIZE = 64, /* entries in one list, its end mark included */
    RASTER_END = 251,      /* the line of the end mark; entries lie on the lines before */
    RASTER_SPRITE = 0x80   /* + sprite: a target that moves a whole sprite */
};

/* Two lists, at 0 and at RASTER_LIST_SIZE: the port plays one while the game builds the other. */
struct raster_lists {
    uint8_t line[2 * RASTER_LIST_SIZE];
    uint8_t target[2 * RASTER_LIST_SIZE]; /* a VIC register, or RASTER_SPRITE + sprite */
    uint8_t value[2 * RASTER_LIST_SIZE];  /* for a sprite, its y */
    uint8_t x[2 * RASTER_LIST_SIZE];      /* these four only for a sprite */
    uint8_t x_high[2 * RASTER_LIST_SIZE]; /* all of VIC_SPRITE_X_HIGH from then on */
    uint8_t pointer[2 * RASTER_LIST_SIZE];
    uint8_t colour[2 * RASTER_LIST_SIZE];
    uint8_t ready; /* where the newest finished list starts */
};

extern struct raster_lists raster;

void raster_begin(void);
void raster_write(uint8_t line, uint8_t reg, uint8_t value);
void raster_end(void);

/* Replaces the list with one that leaves the border and both control registers alone. */
void raster_release_frame(void);

#endif
