/* A picture, over several frames: the old one goes, and the new one comes a row at a time. */

#include <twin64/c64.h>
#include <twin64/runs.h>

#include "starwatch.h"

/* Unpacking is the hot path of all frames, so its bytes are in the zero page. */
ZERO_PAGE(static uint8_t count; static uint8_t mask; static uint8_t value;)

static const uint8_t *next; /* NULL between pictures */
static uint16_t row_cell;

/* Blank first, since the new picture's glyphs and colours would garble the old. */
static void draw_head(void)
{
    c64_fill(c64_screen, ' ', PICTURE_ROWS * SCREEN_COLUMNS);
    next = data.store + data.picture_at[game.picture];
    vic_write(VIC_BACKGROUND + 1, next[PICTURE_COLOURS]);
    vic_write(VIC_BACKGROUND + 2, next[PICTURE_COLOURS + 1]);
    next += PICTURE_HEAD_SIZE;
    row_cell = 0;
}

#define TAKE(into) ((into) = *codes, ++codes)

#define DRAW_GLYPH_LINE(line) \
    if (mask & 1 << (line)) { \
        TAKE(value);          \
    }                         \
    *glyph = value;           \
    ++glyph

static void draw_batch(void)
{
    register const uint8_t *codes = next;
    register uint8_t *glyph;

    TAKE(count);
    TAKE(value);
    glyph = c64_charset + (uint16_t)value * GLYPH_SIZE;
    value = 0;
    do {
        TAKE(mask);
        DRAW_GLYPH_LINE(0);
        DRAW_GLYPH_LINE(1);
        DRAW_GLYPH_LINE(2);
        DRAW_GLYPH_LINE(3);
        DRAW_GLYPH_LINE(4);
        DRAW_GLYPH_LINE(5);
        DRAW_GLYPH_LINE(6);
        DRAW_GLYPH_LINE(7);
    } while (--count);
    next = codes;
}

static void draw_runs(register uint8_t *cell)
{
    register const uint8_t *codes = next;

    while (TAKE(mask), mask != 0) {
        count = mask & RUNS_COUNT;
        TAKE(value);
        for (;;) {
            *cell = value;
            ++cell;
            if (--count == 0) {
                break;
            }
            if (!(mask & RUNS_REPEAT)) {
                TAKE(value);
            }
        }
    }
    next = codes;
}

void picture_draw_part(void)
{
    if (next == NULL) {
        draw_head();
    } else if (game.picture_parts_left >= PICTURE_ROWS) {
        draw_batch();
    } else {
        draw_runs(c64_colour + row_cell);
        draw_runs(c64_screen + row_cell);
        row_cell += SCREEN_COLUMNS;
        if (game.picture_parts_left == 0) {
            next = NULL;
        }
    }
}
