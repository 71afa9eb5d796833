/* What the files behind video_render share: the VIC-II as it stands on one raster line. */
#ifndef SIM_HARDWARE_VIDEO_BEAM_H
#define SIM_HARDWARE_VIDEO_BEAM_H

#include <twin64/c64_view.h>

#include "formats/picture.h"
#include "hardware/video/lines.h"

enum beam_geometry {
    PICTURE_LEFT = 8, /* the picture's x of sprite position 0 */
    CELLS_LEFT = PICTURE_LEFT + SPRITE_LEFT,
    CELLS_WIDTH = 8 * SCREEN_COLUMNS
};

struct beam {
    const struct c64_view *c64;
    enum model model;
    uint16_t line;
    uint8_t vic[VIC_REGISTER_COUNT];

    bool may_fetch;     /* the display was on at the first line that can be a bad one */
    bool is_idle;       /* between rows of cells, showing the bank's last byte */
    bool is_in_border;  /* the upper or the lower one */
    uint16_t row_cell;  /* the first cell of the row */
    uint8_t glyph_line; /* 0-7 */
    uint8_t last_code;  /* of the cell shown last, which colours the gap that fine scroll leaves */

    /* The row, as the last bad line fetched it. */
    uint16_t row_screen; /* in the bank */
    uint8_t codes[SCREEN_COLUMNS];
    uint8_t colours[SCREEN_COLUMNS];
    uint64_t port_owned; /* a bit for each column */

    /* A bit for each sprite. */
    uint8_t showing;
    uint8_t repeating; /* tall, and about to show its row again */
    uint8_t listed;    /* its pointer is the raster list's */
    uint8_t sprite_row[SPRITE_COUNT];
    uint8_t listed_pointer[SPRITE_COUNT];

    /* Of the line being drawn: a bit for each pixel that a sprite can lie behind. */
    uint8_t foreground[SCREEN_COLUMNS];
};

/* The picture's columns between the side borders. */
struct window {
    int left;
    int right;
};

static inline uint16_t beam_screen(const struct beam *beam)
{
    return (uint16_t)((beam->vic[VIC_MEMORY] >> 4) * SCREEN_SIZE);
}

static inline int beam_cells_left(const struct beam *beam)
{
    return CELLS_LEFT + (beam->vic[VIC_CONTROL_X] & CONTROL_SCROLL);
}

/* Fails unless the game owns this place in the bank, where the VIC-II looks for `what`. */
bool beam_may_show(const struct beam *beam, size_t place, const char *what, struct error *error);

/* Each line calls these in this order. It draws only if it is in the picture and not all border. */
void cells_begin_line(struct beam *beam, unsigned events);
bool cells_draw(struct beam *beam, uint8_t *pixels, struct error *error);
bool sprites_draw(const struct beam *beam, struct window window, uint8_t *pixels,
                  struct error *error);
void cells_flag_port_owned(const struct beam *beam, uint8_t *pixels);
void cells_end_line(struct beam *beam);
void sprites_end_line(struct beam *beam);

#endif
