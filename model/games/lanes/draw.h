/* How the files of the draw call one another. */
#ifndef DRAW_H
#define DRAW_H

#include <twin64/c64.h>

#include "art.h"
#include "lanes.h"

enum glyph {
    FIRST_GLYPH = 192, /* the art's own; the data's tiles come before the font in reverse */
    GLYPH_BAR = FIRST_GLYPH + ART_GLYPHS_BAR_EMPTY, /* + 0, 1 or 2 points */
    GLYPH_HEART = FIRST_GLYPH + ART_GLYPHS_HEART,
    GLYPH_BRICKS = FIRST_GLYPH + ART_GLYPHS_BRICKS
};

/* draw.c */
void draw_init(void);

/* sprites.c: one sprite for each actor under the monitor, and two in a street. */
void sprites_init(void);
void sprites_draw_small(void);
void sprites_draw_tall(void);

/* monitor.c and street.c: each screen is painted row by row, and then kept up to date. */
void monitor_init(void);
void monitor_begin(void);
void monitor_paint_row(uint8_t row);
void monitor_draw(void);

void street_init(void);
void street_begin(uint8_t street);
void street_paint_row(uint8_t row);
void street_show_best(void);
void street_note_events(void);
void street_draw(void);

/* music.c */
void music_follow_phase(void);
void music_sound_events(uint8_t events);

#endif
