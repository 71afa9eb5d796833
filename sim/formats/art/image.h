/* A PNG's pixels, as the C64's colours. */
#ifndef SIM_FORMATS_ART_IMAGE_H
#define SIM_FORMATS_ART_IMAGE_H

#include "formats/art/readers.h"

enum image_colours {
    COLOUR_COUNT = 16,
    COLOUR_TRANSPARENT = 16
};

struct image {
    size_t width;
    size_t height;
    size_t stretch;  /* how many times wider it is than in its file */
    uint8_t *pixels; /* row by row; the caller frees them */
};

/*
 * Finds which of the C64's usual palettes fits the whole picture best, and gives each pixel its
 * nearest colour in that one. A pixel that is less than half opaque is transparent.
 */
bool image_read(struct art_file *file, struct image *image);

#endif
