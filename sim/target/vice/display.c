/* VICE's picture, cut to the geometry of its screenshots. */
#include <stdlib.h>
#include <string.h>

#include "target/vice/emulator.h"

/*
 * The reply to display get. Its pixels follow a header of varying length, and their own length.
 * The screenshot lies among them, centred on the text area, whose place and size the header gives.
 */
enum {
    DISPLAY_WIDTH = 4,
    DISPLAY_TEXT_LEFT = 8,
    DISPLAY_TEXT_TOP = 10,
    DISPLAY_TEXT_WIDTH = 12,
    DISPLAY_TEXT_HEIGHT = 14,
    DISPLAY_MIN_HEADER = 17,
    MISSING = 4 /* pixels that VICE leaves off the end. On x64 they are the border's last */
};

bool emulator_cut_picture(const struct buffer *reply, enum model model, struct picture *picture)
{
    const uint8_t *const header = reply->bytes;
    if (reply->size < DISPLAY_MIN_HEADER) {
        return false;
    }
    picture_begin_c64(picture, model);
    const size_t first = 4 + (size_t)number_at(header, 4) + 4;
    const size_t width = number_at(header + DISPLAY_WIDTH, 2);
    const size_t left = number_at(header + DISPLAY_TEXT_LEFT, 2) -
                        (picture->width - number_at(header + DISPLAY_TEXT_WIDTH, 2)) / 2;
    const size_t top = number_at(header + DISPLAY_TEXT_TOP, 2) -
                       (picture->height - number_at(header + DISPLAY_TEXT_HEIGHT, 2)) / 2;
    for (size_t y = 0; y < picture->height; ++y) {
        const size_t row = first + (top + y) * width + left;
        if (left > width || top > UINT16_MAX || row + picture->width > reply->size + MISSING) {
            return false;
        }
        const size_t there =
            reply->size - row < picture->width ? reply->size - row : picture->width;
        memcpy(picture->pixels[y], reply->bytes + row, there);
        memset(picture->pixels[y] + there, picture->pixels[y][there - 1], picture->width - there);
    }
    return true;
}

bool emulator_picture(struct emulator *emulator, struct picture *picture, struct error *error)
{
    static const uint8_t indexed_vic_ii[] = {true, 0};
    struct buffer reply = {0};
    monitor_queue(&emulator->monitor, MONITOR_DISPLAY_GET, indexed_vic_ii, 2, &reply);
    const bool ok = monitor_flush(&emulator->monitor, error) &&
                    (emulator_cut_picture(&reply, emulator->options.model, picture) ||
                     FAIL(error, STATUS_NO_TOOL, "VICE's picture has a size that is not a C64's"));
    free(reply.bytes);
    return ok;
}
