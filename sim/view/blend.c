#include "view/blend.h"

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

void image_from_blend(struct image *image, const struct picture *const pictures[BLEND_FRAMES])
{
    static const uint32_t eighths[BLEND_FRAMES] = {3, 3, 1, 1};
    image->width = pictures[0]->width;
    image->height = pictures[0]->height;
    for (size_t y = 0; y < image->height; ++y) {
        for (size_t x = 0; x < image->width; ++x) {
            /* Red and blue lie far enough apart to be summed as one number. */
            uint32_t red_blue = 0;
            uint32_t green = 0;
            for (size_t age = 0; age < BLEND_FRAMES; ++age) {
                const uint32_t colour = colour_at(pictures[age], x, y);
                red_blue += (colour & 0xFF00FF) * eighths[age];
                green += (colour & 0x00FF00) * eighths[age];
            }
            image->pixels[y][x] = (red_blue / 8 & 0xFF00FF) | (green / 8 & 0x00FF00);
        }
    }
}
