#include "target/stella/screenshot.h"

#include <stdlib.h>

#include <png.h>

#include "hardware/vcs/tia.h"

enum {
    LEVELS = 6, /* of red, green and blue: too few for Stella's gamma to take one for another */
    LEVEL_STEP = UINT8_MAX / (LEVELS - 1),
    PALETTE_COLOURS = 2 * TIA_COLOURS + 8, /* NTSC, PAL and SECAM */
    FIRST_SCANLINE = 23,                   /* that Stella shows, from the end of vertical sync */
    TOP = TIA_FIRST_SCANLINE - FIRST_SCANLINE,
    PIXEL_WIDTH = 2,
    MAX_HEIGHT = 320
};

struct buffer screenshot_palette(void)
{
    struct buffer palette = {0};
    for (uint32_t colour = 0; colour < PALETTE_COLOURS; ++colour) {
        for (uint32_t rest = colour % TIA_COLOURS, part = 0; part < 3; ++part, rest /= LEVELS) {
            buffer_append_number(&palette, rest % LEVELS * LEVEL_STEP, 1);
        }
    }
    return palette;
}

static uint8_t colour_index(const uint8_t *rgb)
{
    int index = 0;
    for (size_t part = 3; part-- > 0;) {
        index = index * LEVELS + (rgb[part] + LEVEL_STEP / 2) / LEVEL_STEP;
    }
    return (uint8_t)(index & PIXEL_COLOUR);
}

bool screenshot_read(const char *path, struct picture *picture, struct error *error)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&image, path)) {
        return FAIL(error, STATUS_NO_TOOL, "cannot read Stella's picture: %s", image.message);
    }
    if (image.width != PIXEL_WIDTH * VCS_WIDTH || image.height < TOP + TIA_HEIGHT ||
        image.height > MAX_HEIGHT) {
        png_image_free(&image);
        return FAIL(error, STATUS_NO_TOOL,
                    "Stella's picture is %u by %u, which is not an NTSC frame",
                    (unsigned)image.width, (unsigned)image.height);
    }
    image.format = PNG_FORMAT_RGB;
    uint8_t(*const rgb)[PIXEL_WIDTH * VCS_WIDTH][3] = memory_new(image.height, sizeof *rgb);
    const bool ok = png_image_finish_read(&image, NULL, rgb, 0, NULL) ||
                    FAIL(error, STATUS_NO_TOOL, "cannot read Stella's picture: %s", image.message);
    tia_begin_picture(picture);
    for (size_t y = 0; y < TIA_HEIGHT; ++y) {
        for (size_t x = 0; x < VCS_WIDTH; ++x) {
            picture->pixels[y][x] = colour_index(rgb[TOP + y][PIXEL_WIDTH * x]);
        }
    }
    free(rgb);
    return ok;
}
