/* The VIC-II's pixels: graphics, sprites over or behind them, collisions, and the border. */
#include <string.h>

#include "hardware/c64/vic_parts.h"

#define EVERY_BYTE 0x0101010101010101U

enum {
    LINE_ROOM = 640, /* a line's pixels, and what a cell or a sprite may spill past them */
    COLOUR_HAS_PAIRS = 0x08,
    CELL_TOP_BIT = 0x8000
};

/* For 16 pixels from a cell's start, the two bits that choose each one's colour. */
struct planes {
    uint32_t high; /* set for the foreground */
    uint32_t low;
};

/* A column's scroll is latched a cycle after its fetch. */
static inline int32_t cell_start(const struct vic_cells *cells, int32_t column)
{
    const int32_t latched = column + 1 < SCREEN_COLUMNS ? column + 1 : SCREEN_COLUMNS - 1;
    return FIRST_CELL_PIXEL + 8 * column + cells->scrolls[latched];
}

static inline struct planes pairs_of(uint32_t bits)
{
    return (struct planes){(bits & 0xAAAA) / 2 * 3, (bits & 0x5555) * 3};
}

/* For a cell in which pairs began `at` pixels in: a pair's second pixel repeats the one before. */
static struct planes late_pairs(uint32_t bits, int32_t at, bool has_restarted)
{
    struct planes planes = pairs_of(bits);
    if (has_restarted && at % 2 == 0) {
        planes = pairs_of(bits << 1 & 0xFFFF);
        planes = (struct planes){planes.high >> 1, planes.low >> 1};
    }
    if (has_restarted || at % 2 == 1) {
        const uint32_t pixel = (uint32_t)CELL_TOP_BIT >> at;
        planes.high = (planes.high & ~pixel) | (bits >> 1 & pixel);
        planes.low = (planes.low & ~pixel) | (has_restarted ? 0 : bits >> 1 & pixel);
    }
    return planes;
}

static inline struct planes cell_planes(const struct vic_display *display, int32_t column,
                                        int32_t start)
{
    const uint32_t bits = display->cells.bits[column] * 256U;
    const bool is_chosen = display->cells.colours[column] & COLOUR_HAS_PAIRS;
    if (!is_chosen && !(display->mode & VIC_MODE_BITMAP)) {
        return (struct planes){bits, bits};
    }
    if (!display->has_pairs) {
        return (struct planes){bits, 0};
    }
    const int32_t at = display->pairs_since - start;
    if (at > 0 && at < 16 && (display->pairs_restarted || !is_chosen)) {
        return late_pairs(bits, at, display->pairs_restarted);
    }
    return pairs_of(bits);
}

/* The first column that may have a pixel here or later. */
static int32_t column_at(int32_t pixel)
{
    return pixel < FIRST_CELL_PIXEL + 8 ? 0 : (pixel - FIRST_CELL_PIXEL) / 8 - 1;
}

static bool has_begun(int32_t column, int32_t pixel)
{
    return column < SCREEN_COLUMNS && FIRST_CELL_PIXEL + 8 * column < pixel;
}

/* A bit for each pixel of foreground from `first` to `end`, the first at the top. */
static uint64_t foreground(const struct vic_display *display, int32_t first, int32_t end)
{
    uint64_t pixels = 0;
    for (int32_t column = column_at(first); has_begun(column, end); ++column) {
        const int32_t start = cell_start(&display->cells, column);
        const uint64_t cell = (uint64_t)cell_planes(display, column, start).high << 48;
        const int32_t at = start - first;
        pixels = at <= 0 ? cell << -at : (pixels & ~(UINT64_MAX >> at)) | cell >> at;
    }
    return pixels;
}

static inline void cell_colours(const struct vic *vic, uint8_t code, uint8_t colour,
                                uint64_t colours[4])
{
    const uint8_t *const backgrounds = vic->registers + VIC_BACKGROUND;
    uint8_t chosen[4] = {backgrounds[0], backgrounds[0], colour, colour};
    switch (vic->display.mode) {
    case 0:
        break;
    case VIC_MODE_MULTICOLOUR:
        chosen[1] = backgrounds[1];
        chosen[2] = backgrounds[2];
        chosen[3] = colour % 8;
        break;
    case VIC_MODE_BITMAP:
        chosen[0] = chosen[1] = code;
        chosen[2] = chosen[3] = code / 16;
        break;
    case VIC_MODE_BITMAP | VIC_MODE_MULTICOLOUR:
        chosen[1] = code / 16;
        chosen[2] = code;
        break;
    case VIC_MODE_EXTENDED:
        chosen[0] = chosen[1] = backgrounds[code / 64];
        break;
    default:
        memset(chosen, BLACK, sizeof chosen);
    }
    for (size_t at = 0; at < 4; ++at) {
        colours[at] = chosen[at] % 16 * EVERY_BYTE;
    }
}

/* For each bit, from the top one, a byte in memory that is 0xFF or 0. */
static inline uint64_t bytes_of(uint32_t bits)
{
#define BYTE(n, bit) ((n) >> (bit)&1 ? 0xFF : 0)
#define ROW(n)                                                                              \
    {                                                                                       \
        BYTE(n, 7), BYTE(n, 6), BYTE(n, 5), BYTE(n, 4), BYTE(n, 3), BYTE(n, 2), BYTE(n, 1), \
            BYTE(n, 0)                                                                      \
    }
#define ROWS_4(n) ROW(n), ROW((n) + 1), ROW((n) + 2), ROW((n) + 3)
#define ROWS_16(n) ROWS_4(n), ROWS_4((n) + 4), ROWS_4((n) + 8), ROWS_4((n) + 12)
#define ROWS_64(n) ROWS_16(n), ROWS_16((n) + 16), ROWS_16((n) + 32), ROWS_16((n) + 48)
    static const uint8_t table[256][8] = {ROWS_64(0), ROWS_64(64), ROWS_64(128), ROWS_64(192)};
    uint64_t bytes = 0;
    memcpy(&bytes, table[bits % 256], sizeof bytes);
    return bytes;
}

static inline void paint_eight(uint8_t *pixels, uint32_t high, uint32_t low,
                               const uint64_t colours[4])
{
    const uint64_t lows = bytes_of(low);
    const uint64_t back = colours[0] ^ ((colours[0] ^ colours[1]) & lows);
    const uint64_t front = colours[2] ^ ((colours[2] ^ colours[3]) & lows);
    const uint64_t eight = back ^ ((back ^ front) & bytes_of(high));
    memcpy(pixels, &eight, sizeof eight);
}

/* Each cell goes on with its background until the next one begins. */
static void paint_graphics(const struct vic *vic, int32_t first, int32_t end,
                           uint8_t *restrict line)
{
    const struct vic_cells *const cells = &vic->display.cells;
    uint64_t colours[4];
    if (first < FIRST_CELL_PIXEL + 8) {
        cell_colours(vic, cells->code_before, cells->colour_before, colours);
        memset(line + FIRST_PICTURE_PIXEL, (uint8_t)colours[0],
               FIRST_CELL_PIXEL + 8 - FIRST_PICTURE_PIXEL);
    }
    const int32_t last = SCREEN_COLUMNS - 1;
    for (int32_t column = column_at(first) < last ? column_at(first) : last; has_begun(column, end);
         ++column) {
        const int32_t start = cell_start(cells, column);
        const struct planes planes = cell_planes(&vic->display, column, start);
        cell_colours(vic, cells->codes[column], cells->colours[column], colours);
        paint_eight(line + start, planes.high / 256, planes.low / 256, colours);
        memcpy(line + start + 8, &colours[0], sizeof colours[0]);
        if (column == last) {
            memset(line + start + 8, (uint8_t)colours[0], 32);
        } else if ((uint8_t)planes.high != 0) {
            paint_eight(line + start + 8, planes.high, planes.low, colours);
        }
    }
}

static void paint_sprite(const struct vic *vic, const struct vic_sprite_row *row, uint64_t visible,
                         uint8_t *line)
{
    const uint8_t colours[4] = {0, vic->registers[VIC_SPRITE_SHARED_COLOUR],
                                vic->registers[VIC_SPRITE_COLOUR + row->sprite],
                                vic->registers[VIC_SPRITE_SHARED_COLOUR + 1]};
    for (; visible != 0; visible &= visible - 1) {
        const uint8_t bit = lowest_bit(visible);
        line[row->start + 63 - bit] =
            colours[(row->high >> bit & 1) * 2 + (row->low >> bit & 1)] % 16;
    }
}

/* The collisions of one kind among some pixels. */
struct hits {
    uint8_t sprites;
    int32_t first_pixel;
};

static void add_hit(struct hits *hits, uint32_t sprites, int32_t start, uint64_t pixels)
{
    if (pixels != 0) {
        const int32_t pixel = start + __builtin_clzll(pixels);
        hits->sprites |= (uint8_t)sprites;
        hits->first_pixel = pixel < hits->first_pixel ? pixel : hits->first_pixel;
    }
}

/* Only the first collision since the register was read interrupts. */
static void latch_hits(struct vic *vic, const struct hits *hits, uint8_t reg, uint8_t interrupt)
{
    if (hits->sprites != 0 && vic->registers[reg] == 0) {
        vic_raise(vic, interrupt, vic->display.line_start + (uint32_t)hits->first_pixel / 8 + 1);
    }
    vic->registers[reg] |= hits->sprites;
}

/* The first sprite with a pixel hides the rest, even where it is itself behind the graphics. */
static void draw_sprites(struct vic *vic, int32_t first, int32_t end, uint8_t *line)
{
    struct vic_sprite_row rows[2 * SPRITE_COUNT];
    struct hits of_sprites = {0, NO_PIXEL};
    struct hits of_background = {0, NO_PIXEL};
    const size_t count = vic_shift_sprites(
        vic, first, end, line != NULL ? UINT8_MAX : vic_may_collide_anew(vic), rows);
    for (const struct vic_sprite_row *row = rows; row < rows + count; ++row) {
        const uint32_t bit = 1U << row->sprite;
        const uint64_t opaque = row->high | row->low;
        uint64_t hidden = 0;
        for (const struct vic_sprite_row *other = rows; other < row; ++other) {
            const int32_t at = other->start - row->start;
            if (at > -64 && at < 64) {
                const uint64_t theirs = other->high | other->low;
                const uint64_t shared = opaque & (at < 0 ? theirs << -at : theirs >> at);
                add_hit(&of_sprites, bit | 1U << other->sprite, row->start, shared);
                hidden |= shared;
            }
        }
        const bool is_behind = line != NULL && vic->registers[VIC_SPRITE_BEHIND] & bit;
        if (is_behind || !(vic->registers[VIC_SPRITE_HIT_BACKGROUND] & bit)) {
            const uint64_t shared = opaque & foreground(&vic->display, row->start,
                                                        row->start + 64 - lowest_bit(opaque));
            add_hit(&of_background, bit, row->start, shared);
            hidden |= is_behind ? shared : 0;
        }
        if (line != NULL) {
            paint_sprite(vic, row, opaque & ~hidden, line);
        }
    }
    latch_hits(vic, &of_sprites, VIC_SPRITE_HIT_SPRITE, VIC_IRQ_HIT_SPRITE);
    latch_hits(vic, &of_background, VIC_SPRITE_HIT_BACKGROUND, VIC_IRQ_HIT_BACKGROUND);
}

static int32_t clamp(int32_t value, int32_t low, int32_t high)
{
    return value < low ? low : value > high ? high : value;
}

void vic_draw_to(struct vic *vic, int32_t end)
{
    struct vic_display *const display = &vic->display;
    const int32_t first = display->drawn;
    if (end <= first) {
        return;
    }
    display->drawn = end;
    const bool has_sprites = vic_line_sprites(display) != 0;
    uint8_t *const row = vic_picture_row(vic);
    if (row == NULL) {
        if (has_sprites) {
            draw_sprites(vic, first, end, NULL);
        }
        return;
    }
    const int32_t left = clamp(first, FIRST_PICTURE_PIXEL, FIRST_PICTURE_PIXEL + PICTURE_WIDTH);
    const int32_t right = clamp(end, left, FIRST_PICTURE_PIXEL + PICTURE_WIDTH);
    const int32_t opens = clamp(display->border_ends, left, right);
    const int32_t closes = clamp(display->border_begins, opens, right);
    uint8_t line[LINE_ROOM];
    if (opens < closes) {
        paint_graphics(vic, opens, closes, line);
    }
    if (has_sprites) {
        draw_sprites(vic, first, end, opens < closes ? line : NULL);
    }
    memset(row + (left - FIRST_PICTURE_PIXEL), vic->registers[VIC_BORDER] % 16,
           (size_t)(right - left));
    memcpy(row + (opens - FIRST_PICTURE_PIXEL), line + opens, (size_t)(closes - opens));
}
