/* Koala Painter: a load address, the bitmap, the screen, the colours, and the background. */
#include <stdio.h>
#include <string.h>

#include "formats/art/bitmap.h"
#include "formats/art/readers.h"

enum {
    SIZE_WITHOUT_ADDRESS = 10001,
    PADDED_SIZE = 10240 /* some programs save whole blocks */
};

bool koala_read(struct art_file *file, struct art *art)
{
    snprintf(file->kind, sizeof file->kind, "a Koala picture");
    if (file->size > PADDED_SIZE) {
        return ART_FAIL(file, "it has %zu bytes, and one of those has 10003", file->size);
    }
    /* A load address is at the start of a page. Without one, those bytes would be pixels. */
    const bool may_have_address = file->bytes[0] == 0 && file->bytes[1] != 0;
    if (file->size != SIZE_WITHOUT_ADDRESS || may_have_address) {
        file->at = file->size < 2 ? file->size : 2;
    }
    struct bitmap bitmap;
    const uint8_t *const pixels = art_take(file, sizeof bitmap.pixels, "the bitmap");
    const uint8_t *const screen = pixels ? art_take(file, SCREEN_CELLS, "the screen") : NULL;
    const uint8_t *const colours = screen ? art_take(file, SCREEN_CELLS, "the colours") : NULL;
    if (colours == NULL) {
        return false;
    }
    memcpy(bitmap.pixels, pixels, sizeof bitmap.pixels);
    memcpy(bitmap.screen, screen, sizeof bitmap.screen);
    for (size_t cell = 0; cell < SCREEN_CELLS; ++cell) {
        bitmap.colours[cell] = colours[cell] & 15;
    }
    bitmap_export(&bitmap, art);
    art_add_constant(art, "background", file->at < file->size ? file->bytes[file->at] & 15 : BLACK);
    art_add_constant(art, "is_multicolour", 1);
    return true;
}
