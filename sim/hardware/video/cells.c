/* The 40 x 25 cells: bad lines, the idle state, and the text and bitmap modes. */
#include <string.h>

#include "hardware/video/beam.h"

enum {
    EXTENDED_ADDRESS_BITS = 0x39FF, /* extended colour takes two of a code's bits for itself */
    CELL_MULTICOLOUR = 8            /* in a cell's colour */
};

/* The three mode bits, as the two control registers have them. */
enum mode {
    MODE_TEXT = 0,
    MODE_MULTICOLOUR_TEXT = CONTROL_X_MULTICOLOUR,
    MODE_BITMAP = CONTROL_Y_BITMAP,
    MODE_MULTICOLOUR_BITMAP = CONTROL_Y_BITMAP | CONTROL_X_MULTICOLOUR,
    MODE_EXTENDED_TEXT = CONTROL_Y_EXTENDED
};

/* Eight pixels are worked on at once, as the bytes of a uint64_t. */
#define BIT(bits, mask) ((bits) & (mask) ? 0xFF : 0)
#define MASKS_1(n) \
    {BIT(n, 128), BIT(n, 64), BIT(n, 32), BIT(n, 16), BIT(n, 8), BIT(n, 4), BIT(n, 2), BIT(n, 1)},
#define MASKS_4(n) MASKS_1(n) MASKS_1((n) + 1) MASKS_1((n) + 2) MASKS_1((n) + 3)
#define MASKS_16(n) MASKS_4(n) MASKS_4((n) + 4) MASKS_4((n) + 8) MASKS_4((n) + 12)
#define MASKS_64(n) MASKS_16(n) MASKS_16((n) + 16) MASKS_16((n) + 32) MASKS_16((n) + 48)
static const uint8_t masks[256][8] = {MASKS_64(0) MASKS_64(64) MASKS_64(128) MASKS_64(192)};

static uint64_t solid(unsigned colour)
{
    return (colour & 15) * UINT64_C(0x0101010101010101);
}

static uint64_t choose(uint8_t bits, uint64_t clear, uint64_t set)
{
    uint64_t mask;
    memcpy(&mask, masks[bits], sizeof mask);
    return clear ^ ((clear ^ set) & mask);
}

/* The high bit of each pair, over both of its pixels. */
static uint8_t high_of_pairs(unsigned bits)
{
    return (uint8_t)((bits & 0xAA) | (bits & 0xAA) >> 1);
}

static uint64_t choose_by_pairs(uint8_t bits, uint64_t zero, uint64_t one, uint64_t two,
                                uint64_t three)
{
    const uint8_t low = high_of_pairs((unsigned)bits << 1);
    return choose(high_of_pairs(bits), choose(low, zero, one), choose(low, two, three));
}

static bool is_multicolour(unsigned mode, uint8_t colour)
{
    return (mode & CONTROL_X_MULTICOLOUR) != 0 &&
           ((mode & CONTROL_Y_BITMAP) != 0 || (colour & CELL_MULTICOLOUR) != 0);
}

static inline uint64_t cell_pixels(unsigned mode, const uint64_t backgrounds[4], uint8_t bits,
                                   uint8_t code, uint8_t colour)
{
    switch (mode) {
    case MODE_TEXT:
        return choose(bits, backgrounds[0], solid(colour));
    case MODE_MULTICOLOUR_TEXT:
        return is_multicolour(mode, colour) ? choose_by_pairs(bits, backgrounds[0], backgrounds[1],
                                                              backgrounds[2], solid(colour & 7U))
                                            : choose(bits, backgrounds[0], solid(colour));
    case MODE_BITMAP:
        return choose(bits, solid(code), solid(code >> 4));
    case MODE_MULTICOLOUR_BITMAP:
        return choose_by_pairs(bits, backgrounds[0], solid(code >> 4), solid(code), solid(colour));
    case MODE_EXTENDED_TEXT:
        return choose(bits, backgrounds[code >> 6], solid(colour));
    default: /* an invalid mode, whose foreground still hides sprites */
        return solid(BLACK);
    }
}

static void fetch_row(struct beam *beam)
{
    const struct c64_view *const c64 = beam->c64;
    beam->row_screen = beam_screen(beam);
    const bool has_figures =
        c64->owned != NULL && (beam->row_screen == BANK_SCREEN || beam->row_screen == BANK_SCREEN2);
    beam->port_owned = 0;
    for (size_t column = 0; column < SCREEN_COLUMNS; ++column) {
        /* A row takes eight lines at least, so the 25th is the last. */
        const size_t cell = beam->row_cell + column;
        beam->codes[column] = c64->bank[beam->row_screen + cell];
        beam->colours[column] = c64->colour[cell];
        beam->port_owned |= (uint64_t)(has_figures && c64->owned->cells[cell] != 0) << column;
    }
}

void cells_begin_line(struct beam *beam, unsigned events)
{
    if (beam->line == FIRST_BAD_LINE) {
        beam->may_fetch = (events & LINE_ALLOWS_FETCHES) != 0;
        beam->row_cell = 0;
    }
    if (beam->may_fetch && (events & LINE_IS_BAD) != 0) {
        beam->is_idle = false;
        beam->glyph_line = 0;
        fetch_row(beam);
    }
}

void cells_end_line(struct beam *beam)
{
    if (!beam->is_in_border) {
        beam->last_code = beam->is_idle ? 0 : beam->codes[SCREEN_COLUMNS - 1];
    }
    if (!beam->is_idle && ++beam->glyph_line == GLYPH_SIZE) {
        beam->is_idle = true;
        beam->row_cell += SCREEN_COLUMNS;
    }
}

static bool fetch_bits(const struct beam *beam, unsigned mode, uint8_t bits[SCREEN_COLUMNS],
                       struct error *error)
{
    const uint8_t *const bank = beam->c64->bank;
    const size_t address_bits = mode & CONTROL_Y_EXTENDED ? EXTENDED_ADDRESS_BITS : BANK_SIZE - 1;
    if (beam->is_idle) {
        memset(bits, bank[address_bits], SCREEN_COLUMNS);
        return true;
    }
    const bool is_bitmap = (mode & CONTROL_Y_BITMAP) != 0;
    const size_t images = (size_t)(beam->vic[VIC_MEMORY] & 15) * SCREEN_SIZE &
                          ~(size_t)((is_bitmap ? BITMAP_SIZE : CHARSET_SIZE) - 1);
    const size_t first = images + beam->glyph_line;
    for (size_t column = 0; column < SCREEN_COLUMNS; ++column) {
        const size_t image = is_bitmap ? beam->row_cell + column : beam->codes[column];
        bits[column] = bank[(first + image * GLYPH_SIZE) & address_bits];
    }
    return beam_may_show(beam, beam->row_screen, "a screen", error) &&
           beam_may_show(beam, images, is_bitmap ? "a bitmap" : "characters", error);
}

bool cells_draw(struct beam *beam, uint8_t *pixels, struct error *error)
{
    static const uint8_t zeros[SCREEN_COLUMNS];
    const uint8_t *const vic = beam->vic;
    const unsigned mode = (vic[VIC_CONTROL_Y] & (unsigned)(CONTROL_Y_BITMAP | CONTROL_Y_EXTENDED)) |
                          (vic[VIC_CONTROL_X] & CONTROL_X_MULTICOLOUR);
    const uint64_t backgrounds[4] = {solid(vic[VIC_BACKGROUND]), solid(vic[VIC_BACKGROUND + 1]),
                                     solid(vic[VIC_BACKGROUND + 2]),
                                     solid(vic[VIC_BACKGROUND + 3])};
    const uint8_t *const codes = beam->is_idle ? zeros : beam->codes;
    const uint8_t *const colours = beam->is_idle ? zeros : beam->colours;
    uint8_t bits[SCREEN_COLUMNS];
    if (!fetch_bits(beam, mode, bits, error)) {
        return false;
    }
    const uint64_t gap = cell_pixels(mode, backgrounds, 0, beam->last_code, 0);
    memcpy(pixels + CELLS_LEFT, &gap, sizeof gap);
    uint8_t *const first = pixels + beam_cells_left(beam);
    for (size_t column = 0; column < SCREEN_COLUMNS; ++column) {
        const uint64_t eight =
            cell_pixels(mode, backgrounds, bits[column], codes[column], colours[column]);
        memcpy(first + 8 * column, &eight, sizeof eight);
    }
    for (size_t column = 0; beam->showing != 0 && column < SCREEN_COLUMNS; ++column) {
        beam->foreground[column] =
            is_multicolour(mode, colours[column]) ? high_of_pairs(bits[column]) : bits[column];
    }
    return true;
}

void cells_flag_port_owned(const struct beam *beam, uint8_t *pixels)
{
    uint8_t *cell = pixels + beam_cells_left(beam);
    for (uint64_t owned = beam->is_idle ? 0 : beam->port_owned; owned != 0; owned >>= 1) {
        for (size_t x = 0; (owned & 1) != 0 && x < 8; ++x) {
            cell[x] |= PIXEL_PORT_OWNED;
        }
        cell += 8;
    }
}
