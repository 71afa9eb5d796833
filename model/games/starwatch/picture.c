/* A picture, over several frames: the old one goes, and the new one comes a row at a time. */
#include <string.h>

#include <twin64/c64.h>
#include <twin64/runs.h>

#include "starwatch.h"

ZERO_PAGE(static const uint8_t *codes; static uint8_t * cell; static uint8_t count;)

static uint16_t row_cell;

/* Blank first, since the new picture's glyphs and colours would garble the old. */
static void begin_picture(void)
{
    c64_fill(c64_screen, ' ', PICTURE_ROWS * SCREEN_COLUMNS);
    codes = data.store + data.picture_at[game.picture];
    vic_write(VIC_BACKGROUND + 1, codes[0]);
    vic_write(VIC_BACKGROUND + 2, codes[1]);
    codes += 2;
    row_cell = 0;
}

static void take_glyphs(void)
{
    static uint16_t size;

    while ((size = *codes) != 0) {
        size *= GLYPH_SIZE;
        memcpy(c64_charset + (uint16_t)codes[1] * GLYPH_SIZE, codes + 2, size);
        codes += size;
        codes += 2;
    }
    ++codes;
}

static void take_runs(void)
{
    while ((count = *codes) != 0) {
        ++codes;
        if (count & RUNS_REPEAT) {
            count &= RUNS_COUNT;
            c64_fill(cell, *codes, count);
            ++codes;
        } else {
            memcpy(cell, codes, count);
            codes += count;
        }
        cell += count;
    }
    ++codes;
}

void picture_draw_part(void)
{
    if (game.picture_rows_left == PICTURE_ROWS) {
        begin_picture();
        return;
    }
    take_glyphs();
    cell = c64_screen + row_cell;
    take_runs();
    cell = c64_colour + row_cell;
    take_runs();
    row_cell += SCREEN_COLUMNS;
}
