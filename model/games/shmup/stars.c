/*
 * The stars. Fine scroll takes them down seven pixels, and for the eighth the two screens change
 * places: the hidden one has them a row further down. A split keeps the rows above them still.
 */
#include <string.h>

#include <twin64/c64.h>
#include <twin64/random.h>
#include <twin64/raster.h>

#include "art.h"
#include "shmup.h"

enum {
    STARS = 16,
    STAR_GLYPHS = 4,
    FIRST_STAR_ROW = 2,
    STILL_SCROLL = CONTROL_Y_NORMAL & CONTROL_SCROLL,
    FIELD_CELLS = (SCREEN_ROWS - FIRST_STAR_ROW) * SCREEN_COLUMNS,
    BATCH = 8,       /* stars that one frame moves... */
    SMALL_BATCH = 3, /* ...and if there are bombs, when the busiest frames fill a scan on NTSC */
    FIRST_MOVE_PIXEL = 1, /* until then the beam is still on the old screen */
    SEED = 1982
};

/*
 * For each pixel of scroll: $D011, and the line on which it is set if the blank row were row 0,
 * which starts on line 51. That row either ends, and idle lines follow it, or is begun again.
 * Either way the next one starts so many pixels late, and the write has time to spare on both
 * sides, however many sprites hold it up.
 */
#define SCROLLED(pixels) (CONTROL_Y_NORMAL - STILL_SCROLL + (STILL_SCROLL + (pixels)) % 8)
static const uint8_t controls[8] = {SCROLLED(0), SCROLLED(1), SCROLLED(2), SCROLLED(3),
                                    SCROLLED(4), SCROLLED(5), SCROLLED(6), SCROLLED(7)};
static const uint8_t split_lines[8] = {57, 57, 57, 57, 54, 54, 54, 54};

uint8_t star_colours[SCREEN_COLUMNS];

/* Each keeps to a column of its own. First those on one screen, then the same on the other. */
static struct star {
    uint8_t *place;
    uint8_t glyph;
} stars[2 * STARS];

static struct star *next_star; /* to be moved on the hidden screen */
static uint8_t stars_left;
static uint8_t batches_left;

ZERO_PAGE(static uint8_t pixel; static uint8_t memory;)
ZERO_PAGE(static uint8_t *end;) /* of the hidden screen */

#define BATCHES_OF(size) ((STARS + (size)-1) / (size))

static void change_screens(void)
{
    pixel = 0;
    stars_left = STARS;
    batches_left = data.bomb_count ? BATCHES_OF(SMALL_BATCH) : BATCHES_OF(BATCH);
    if (memory == MEMORY_SCREEN) {
        memory = MEMORY_SCREEN2;
        next_star = stars;
        end = c64_screen + SCREEN_CELLS;
    } else {
        memory = MEMORY_SCREEN;
        next_star = stars + STARS;
        end = c64_screen2 + SCREEN_CELLS;
    }
}

void stars_init(void)
{
    static const uint8_t colours[STAR_GLYPHS] = {GREY, LIGHT_BLUE, LIGHT_GREY, WHITE};
    uint16_t state = SEED;
    uint8_t nth;

    for (nth = 0; nth != STARS; ++nth) {
        const uint8_t column = (uint8_t)(nth * SCREEN_COLUMNS / STARS + (random_byte(state) & 1));
        const uint8_t row =
            (uint8_t)(FIRST_STAR_ROW + random_pick(state, SCREEN_ROWS - FIRST_STAR_ROW));
        const uint8_t size = random_byte(state) & (STAR_GLYPHS - 1);
        const uint8_t glyph = (uint8_t)(FIRST_GLYPH + ART_GLYPHS_STAR_1 + size);

        star_colours[column] = colours[size];
        c64_screen[SCREEN_CELL(row, column)] = glyph;
        stars[nth].place = c64_screen + SCREEN_CELL(row, column);
        stars[nth].glyph = glyph;
        /* A row higher on the second screen, which moves two rows before it is first shown. */
        stars[STARS + nth].place = c64_screen2 + SCREEN_CELL(row - 1, column);
        stars[STARS + nth].glyph = glyph;
    }
    for (nth = 1; nth != SCREEN_ROWS; ++nth) {
        memcpy(c64_colour + SCREEN_CELL(nth, 0), star_colours, SCREEN_COLUMNS);
    }
    memory = MEMORY_SCREEN2;
    change_screens();
}

/* The profile has this first in the worst frames, hence the register pointers. */
static void move_batch(void)
{
    register struct star *star = next_star;
    register uint8_t *place;
    const uint8_t *const top = end - SCREEN_CELLS + page_first_star_cell;
    uint8_t count = data.bomb_count ? SMALL_BATCH : BATCH;

    if (count > stars_left) {
        count = stars_left;
    }
    stars_left -= count;
    do {
        place = star->place;
        if (place >= top) {
            *place = ' ';
        }
        place += 2 * SCREEN_COLUMNS;
        if (place >= end) {
            place -= FIELD_CELLS;
        }
        if (place >= top) {
            *place = star->glyph;
        }
        star->place = place;
        ++star;
    } while (--count);
    next_star = star;
    --batches_left;
}

void stars_draw(uint8_t is_busy)
{
    if (++pixel == 8) {
        change_screens();
    }
    /* A busy frame leaves its batch to a later one, while there is time. */
    if (batches_left && pixel >= FIRST_MOVE_PIXEL &&
        (!is_busy || (uint8_t)(pixel + batches_left) == 8)) {
        move_batch();
    }
    raster_write(RASTER_TOP, VIC_CONTROL_Y, CONTROL_Y_NORMAL);
    raster_write(RASTER_TOP, VIC_MEMORY, memory);
    if (pixel != 0) {
        const uint8_t still_lines = (uint8_t)(page_still_rows << 3);
        const uint8_t line = (uint8_t)(split_lines[pixel] + still_lines);
        const uint8_t control = controls[pixel];

        raster_write(line, VIC_CONTROL_Y, control);
    }
}
