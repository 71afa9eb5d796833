/*
 * A picture of the screen, in colour indices, with the geometry of VICE's screenshots: x is the
 * VIC's x + 8. PAL is 384 x 272 from line 16, and NTSC is 384 x 247 from line 28. Another machine's
 * picture has its own size and palette, within the same limits.
 */
#ifndef SIM_FORMATS_PICTURE_H
#define SIM_FORMATS_PICTURE_H

#include "base/memory.h"
#include "base/model.h"

enum picture_limits {
    PICTURE_WIDTH = 384,
    PICTURE_MAX_HEIGHT = 272,
    PIXEL_COLOUR = 0x7F,
    PIXEL_PORT_OWNED = 0x80 /* from a cell whose contents only the port knows: not to be compared */
};

struct picture {
    uint16_t width;
    uint16_t height;
    const uint32_t *palette; /* 0xRRGGBB */
    uint8_t colour_count;
    uint8_t pixels[PICTURE_MAX_HEIGHT][PICTURE_WIDTH];
};

/* In a picture's pixels. */
struct box {
    int32_t x;
    int32_t y;
    int32_t width;
    int32_t height;
};

/* The VIC-II's colours as Philip Timmermann measured them ("Colodore"). */
extern const uint32_t c64_palette[16];
extern const char *const c64_colour_names[16];

/* Gives it a C64's size and palette, and leaves the pixels alone. */
void picture_begin_c64(struct picture *picture, enum model model);

/* Where its height is 1. A narrow picture is of a machine whose pixels are twice as wide. */
static inline int picture_pixel_width(const struct picture *picture)
{
    return picture->width < picture->height ? 2 : 1;
}

/* The raster line of row y. NTSC's last rows are the next scan's first lines. */
static inline uint16_t picture_line(enum model model, uint16_t y)
{
    return (uint16_t)((y + (model == MODEL_PAL ? 16 : 28)) % model_timing(model).lines);
}

/* The bytes of a PNG file. */
bool picture_to_png(const struct picture *picture, struct buffer *png, struct error *error);
bool picture_write_png(const struct picture *picture, const char *path, struct error *error);

#endif
