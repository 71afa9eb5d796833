/* Apart from text.c, so that a game which does not extend the font does not carry it. */
#include <twin64/port.h>
#include <twin64/text.h>

#include "font_extension.h"

void text_extend_font(void)
{
    font_install(BOX_HORIZONTAL, font_extension_glyphs);
    text_lower_case_mask = 0x7F;
}

static void draw_row(uint8_t *row, uint8_t last, uint8_t left_corner)
{
    c64_fill(row, BOX_HORIZONTAL, last);
    row[0] = left_corner;
    row[last] = (uint8_t)(left_corner + 1);
}

void text_box(uint8_t *top_left, uint8_t width, uint8_t height)
{
    const uint8_t last = (uint8_t)(width - 1);
    uint8_t *row = top_left;

    draw_row(row, last, BOX_TOP_LEFT);
    for (row += SCREEN_COLUMNS; height > 2; --height, row += SCREEN_COLUMNS) {
        row[0] = BOX_VERTICAL;
        row[last] = BOX_VERTICAL;
    }
    draw_row(row, last, BOX_BOTTOM_LEFT);
}
