/* Pictures as colours, and as a television's phosphor and the eye would run them together. */
#ifndef SIM_APP_WINDOW_BLEND_H
#define SIM_APP_WINDOW_BLEND_H

#include "formats/picture.h"

#define BLEND_FRAMES 4

struct image {
    uint16_t width;
    uint16_t height;
    uint32_t pixels[PICTURE_MAX_HEIGHT][PICTURE_WIDTH]; /* 0xRRGGBB */
};

void image_from_picture(struct image *image, const struct picture *picture);

/* The newest first, all of one size. What shows on every other frame comes out steady. */
void image_from_blend(struct image *image, const struct picture *const pictures[BLEND_FRAMES]);

#endif
