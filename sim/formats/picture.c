#include "formats/picture.h"

#include <stdlib.h>

#include <png.h>

#include "base/file.h"

const uint32_t c64_palette[16] = {0x000000, 0xFFFFFF, 0x813338, 0x75CEC8, 0x8E3C97, 0x56AC4D,
                                  0x2E2C9B, 0xEDF171, 0x8E5029, 0x553800, 0xC46C71, 0x4A4A4A,
                                  0x7B7B7B, 0xA9FF9F, 0x706DEB, 0xB2B2B2};

const char *const c64_colour_names[16] = {"black",  "white",       "red",        "cyan",
                                          "purple", "green",       "blue",       "yellow",
                                          "orange", "brown",       "light red",  "dark grey",
                                          "grey",   "light green", "light blue", "light grey"};

void picture_begin_c64(struct picture *picture, enum model model)
{
    picture->width = PICTURE_WIDTH;
    picture->height = model == MODEL_PAL ? 272 : 247;
    picture->palette = c64_palette;
    picture->colour_count = COUNT_OF(c64_palette);
}

bool picture_to_png(const struct picture *picture, struct buffer *png, struct error *error)
{
    uint8_t palette[PIXEL_COLOUR + 1][3];
    for (size_t colour = 0; colour < picture->colour_count; ++colour) {
        for (size_t channel = 0; channel < 3; ++channel) {
            palette[colour][channel] = (uint8_t)(picture->palette[colour] >> (16 - 8 * channel));
        }
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = picture->width,
                       .height = picture->height,
                       .format = PNG_FORMAT_RGB_COLORMAP,
                       .colormap_entries = picture->colour_count};
    uint8_t *const colours = memory_new(image.height, image.width);
    for (size_t at = 0; at < (size_t)image.height * image.width; ++at) {
        colours[at] = picture->pixels[at / image.width][at % image.width] & PIXEL_COLOUR;
    }
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    *png = (struct buffer){.bytes = memory_new(size, 1), .capacity = size};
    const bool ok = png_image_write_to_memory(&image, png->bytes, &size, 0, colours, 0, palette) ||
                    FAIL(error, STATUS_BAD_INPUT, "cannot make a PNG: %s", image.message);
    png->size = size;
    free(colours);
    return ok;
}

bool picture_write_png(const struct picture *picture, const char *path, struct error *error)
{
    struct buffer png;
    const bool ok =
        picture_to_png(picture, &png, error) && file_write(path, png.bytes, png.size, error);
    free(png.bytes);
    return ok;
}
