/* A whole screen in bitmap mode, from Koala, a PNG or CharPad. */
#ifndef SIM_FORMATS_ART_BITMAP_H
#define SIM_FORMATS_ART_BITMAP_H

#include <twin64/chips.h>

#include "formats/art/art.h"

struct bitmap {
    uint8_t pixels[SCREEN_CELLS * GLYPH_SIZE];
    uint8_t screen[SCREEN_CELLS];
    uint8_t colours[SCREEN_CELLS]; /* unused in hires */
};

static inline void bitmap_export(const struct bitmap *bitmap, struct art *art)
{
    art_add_bytes(art, "bitmap", bitmap->pixels, sizeof bitmap->pixels);
    art_add_bytes(art, "screen", bitmap->screen, sizeof bitmap->screen);
    art_add_bytes(art, "colours", bitmap->colours, sizeof bitmap->colours);
}

#endif
