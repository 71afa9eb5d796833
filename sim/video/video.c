#include "video/video.h"

#include <string.h>

bool video_render(const struct c64_view *c64, enum model model, struct picture *picture,
                  struct error *error)
{
    (void)error;
    picture_begin_c64(picture, model);
    memset(picture->pixels, c64->vic[VIC_BORDER] & 15, sizeof picture->pixels);
    const size_t top = 51U - picture_line(model, 0);
    for (size_t y = 0; y < 200; ++y) {
        for (size_t x = 0; x < 320; ++x) {
            const size_t cell = SCREEN_CELL(y / 8, x / 8);
            const size_t glyph = c64->bank[BANK_SCREEN + cell];
            const bool ink = c64->bank[BANK_CHARSET + glyph * GLYPH_SIZE + y % 8] << x % 8 & 0x80;
            picture->pixels[top + y][32 + x] =
                (ink ? c64->colour[cell] : c64->vic[VIC_BACKGROUND]) & 15;
        }
    }
    return true;
}
