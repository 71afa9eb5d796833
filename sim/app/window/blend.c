#include "app/window/blend.h"

#include <math.h>

static uint32_t colour_at(const struct picture *picture, size_t x, size_t y)
{
    return picture->palette[picture->pixels[y][x] & PIXEL_COLOUR];
}

void image_from_picture(struct image *image, const struct picture *picture)
{
    image->width = picture->width;
    image->height = picture->height;
    for (size_t y = 0; y < picture->height; ++y) {
        for (size_t x = 0; x < picture->width; ++x) {
            image->pixels[y][x] = colour_at(picture, x, y);
        }
    }
}

/* Light adds up as the squares of a screen's values do, or nearly. */
static uint32_t blend_pixel(const struct picture *const *pictures, size_t x, size_t y)
{
    static const uint32_t eighths[BLEND_FRAMES] = {3, 3, 1, 1};
    uint32_t colours[BLEND_FRAMES];
    bool is_steady = true;
    for (size_t age = 0; age < BLEND_FRAMES; ++age) {
        colours[age] = colour_at(pictures[age], x, y);
        is_steady = is_steady && colours[age] == colours[0];
    }
    if (is_steady) {
        return colours[0];
    }
    uint32_t blended = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t light = 0;
        for (size_t age = 0; age < BLEND_FRAMES; ++age) {
            const uint32_t value = colours[age] >> shift & 0xFF;
            light += value * value * eighths[age];
        }
        blended |= (uint32_t)sqrtf((float)light / 8) << shift;
    }
    return blended;
}

void image_from_blend(struct image *image, const struct picture *const pictures[BLEND_FRAMES])
{
    image->width = pictures[0]->width;
    image->height = pictures[0]->height;
    for (size_t y = 0; y < image->height; ++y) {
        for (size_t x = 0; x < image->width; ++x) {
            image->pixels[y][x] = blend_pixel(pictures, x, y);
        }
    }
}
