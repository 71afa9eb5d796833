/* What a game has put in a C64's memory and chips. */
#include <string.h>

#include "analysis/compare/difference.h"

const uint8_t vic_bits[VIC_REGISTER_COUNT] = {
    0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF,
    0xFF, 0x7F, 0x00, 0x00, 0x00, 0xFF, 0x3F, 0xFF, 0xFE, 0x00, 0x00, 0xFF, 0xFF, 0xFF, 0x00, 0x00,
    0x0F, 0x0F, 0x0F, 0x0F, 0x0F, 0x0F, 0x0F, 0x0F, 0x0F, 0x0F, 0x0F, 0x0F, 0x0F, 0x0F, 0x0F};

_Static_assert(BANK_SCREEN2 == BANK_SCREEN + SCREEN_SIZE &&
                   BANK_CHARSET == BANK_SCREEN2 + SCREEN_SIZE,
               "banks_differ takes them as one run of bytes");

enum {
    CHUNK = 64 /* bytes */
};

/* The loops of these three have no branch, so that the compiler makes vector code of them. */
static bool cells_differ(const uint8_t *ours, const uint8_t *theirs, const uint8_t *owned)
{
    uint8_t any = 0;
    for (size_t cell = 0; cell < CHUNK; ++cell) {
        any |= (uint8_t)((ours[cell] ^ theirs[cell]) & ~owned[cell]);
    }
    return any != 0;
}

static bool colours_differ(const uint8_t *ours, const uint8_t *theirs)
{
    uint8_t any = 0;
    for (size_t cell = 0; cell < SCREEN_CELLS; ++cell) {
        any |= ours[cell] ^ theirs[cell];
    }
    return (any & 15) != 0;
}

static bool vics_differ(const uint8_t *ours, const uint8_t *theirs, const uint8_t *owned)
{
    uint8_t any = 0;
    for (size_t reg = 0; reg < VIC_REGISTER_COUNT; ++reg) {
        any |= (uint8_t)((ours[reg] ^ theirs[reg]) & vic_bits[reg] & ~owned[reg]);
    }
    return any != 0;
}

/*
 * The two screens, and the character set and the shapes that follow them. memcmp is the faster, so
 * it takes all but the chunks in which the port owns a cell.
 */
static bool banks_differ(const uint8_t *ours, const uint8_t *theirs, const uint8_t *owned)
{
    size_t chunks[SCREEN_SIZE / CHUNK];
    size_t count = 0;
    for (size_t first = 0; first < SCREEN_SIZE; first = chunks[count++] + CHUNK) {
        const uint8_t *const found = memchr(owned + first, UINT8_MAX, SCREEN_SIZE - first);
        if (found == NULL) {
            break;
        }
        chunks[count] = (size_t)(found - owned) / CHUNK * CHUNK;
    }
    size_t done = BANK_SCREEN;
    for (size_t screen = BANK_SCREEN; screen <= BANK_SCREEN2; screen += SCREEN_SIZE) {
        for (size_t at = 0; at < count; ++at) {
            const size_t first = screen + chunks[at];
            if ((first > done && memcmp(ours + done, theirs + done, first - done) != 0) ||
                cells_differ(ours + first, theirs + first, owned + chunks[at])) {
                return true;
            }
            done = first + CHUNK;
        }
    }
    return memcmp(ours + done, theirs + done, BANK_END - done) != 0;
}

static void compare_screen(const struct c64_view *ours, const struct c64_view *theirs,
                           uint32_t first, const char *name, struct differences *found)
{
    const uint8_t *const one = ours->bank + first;
    const uint8_t *const other = theirs->bank + first;
    for (uint16_t cell = 0; cell < SCREEN_SIZE; ++cell) {
        if (one[cell] == other[cell] || ours->owned->cells[cell] != 0) {
            continue;
        }
        if (cell < SCREEN_SPRITE_POINTERS) {
            differences_add(found, PART_BANK, first + cell, one[cell], other[cell],
                            "%s row %d col %d", name, cell / SCREEN_COLUMNS, cell % SCREEN_COLUMNS);
        } else {
            differences_add(found, PART_BANK, first + cell, one[cell], other[cell],
                            "%s sprite pointer %d", name, cell - SCREEN_SPRITE_POINTERS);
        }
    }
}

static void compare_images(const uint8_t *ours, const uint8_t *theirs, struct differences *found)
{
    for (uint16_t at = BANK_CHARSET; at < BANK_END; ++at) {
        if (ours[at] != theirs[at] && at < BANK_SHAPES) {
            differences_add(found, PART_BANK, at, ours[at], theirs[at], "glyph %d line %d",
                            (at - BANK_CHARSET) / GLYPH_SIZE, at % GLYPH_SIZE);
        } else if (ours[at] != theirs[at]) {
            differences_add(found, PART_BANK, at, ours[at], theirs[at], "shape %d byte %d",
                            (at - BANK_SHAPES) / SHAPE_SIZE, at % SHAPE_SIZE);
        }
    }
}

static void compare_bitmaps(const uint8_t *ours, const uint8_t *theirs, struct differences *found)
{
    if (memcmp(ours + BANK_BITMAP, theirs + BANK_BITMAP, BITMAP_SIZE) == 0) {
        return;
    }
    for (uint16_t at = BANK_BITMAP; at < BANK_BITMAP + BITMAP_SIZE; ++at) {
        const int cell = (at - BANK_BITMAP) / GLYPH_SIZE;
        if (ours[at] != theirs[at]) {
            differences_add(found, PART_BANK, at, ours[at], theirs[at],
                            "bitmap row %d col %d line %d", cell / SCREEN_COLUMNS,
                            cell % SCREEN_COLUMNS, at % GLYPH_SIZE);
        }
    }
}

static void compare_colours(const uint8_t *ours, const uint8_t *theirs, struct differences *found)
{
    if (memcmp(ours, theirs, SCREEN_CELLS) == 0 || !colours_differ(ours, theirs)) {
        return;
    }
    for (uint16_t cell = 0; cell < SCREEN_CELLS; ++cell) {
        if ((ours[cell] ^ theirs[cell]) & 15) {
            differences_add(found, PART_COLOUR, cell, ours[cell] & 15, theirs[cell] & 15,
                            "colour row %d col %d", cell / SCREEN_COLUMNS, cell % SCREEN_COLUMNS);
        }
    }
}

static void compare_vics(const struct c64_view *ours, const struct c64_view *theirs,
                         struct differences *found)
{
    if (!vics_differ(ours->vic, theirs->vic, ours->owned->vic)) {
        return;
    }
    for (uint8_t reg = 0; reg < VIC_REGISTER_COUNT; ++reg) {
        const uint8_t bits = vic_bits[reg] & (uint8_t)~ours->owned->vic[reg];
        if ((ours->vic[reg] ^ theirs->vic[reg]) & bits) {
            differences_add(found, PART_VIC, reg, ours->vic[reg] & bits, theirs->vic[reg] & bits,
                            "VIC $D0%02X", reg);
        }
    }
}

/* Two inverted pins of CIA 2's port A choose it, and a pin that is set as an input is high. */
static void compare_bank_shown(const struct c64_view *theirs, struct differences *found)
{
    enum {
        PORT_A = 0,
        DIRECTIONS_A = 2,
        BANK_PINS = 3
    };
    const uint8_t outputs = theirs->cia2[DIRECTIONS_A] & BANK_PINS;
    const int shown = ~theirs->cia2[PORT_A] & outputs;
    if (shown != theirs->own_bank) {
        const uint32_t address = C64_CIA2_PORT_A + (outputs == BANK_PINS ? PORT_A : DIRECTIONS_A);
        differences_add(found, PART_VIC, address - C64_VIC, theirs->own_bank, shown,
                        "VIC bank, by $%04X", (unsigned)address);
    }
}

/* Equal registers can hide a gate that closed and opened on one side alone. */
static void compare_sid_logs(const struct sid_log *ours, const struct sid_log *theirs,
                             struct differences *found)
{
    for (uint16_t at = 0; at < ours->count && at < theirs->count; ++at) {
        const struct sid_event one = ours->writes[at];
        const struct sid_event other = theirs->writes[at];
        if (one.reg != other.reg) {
            differences_add(found, PART_SID, other.reg, one.reg, other.reg,
                            "register of SID write %d", at + 1);
            return;
        }
        if (one.value != other.value) {
            differences_add(found, PART_SID, one.reg, one.value, other.value,
                            "SID write %d, to $D4%02X", at + 1, one.reg);
            return;
        }
    }
    if (ours->count != theirs->count) {
        const struct sid_event extra =
            ours->count > theirs->count ? ours->writes[theirs->count] : theirs->writes[ours->count];
        differences_add(found, PART_SID, extra.reg, ours->count, theirs->count,
                        "count of SID writes");
    }
}

static void compare_sids(const struct c64_view *ours, const struct c64_view *theirs,
                         struct differences *found)
{
    if (memcmp(ours->sid, theirs->sid, SID_REGISTER_COUNT) == 0) {
        if (ours->sid_log != NULL && theirs->sid_log != NULL) {
            compare_sid_logs(ours->sid_log, theirs->sid_log, found);
        }
        return;
    }
    for (uint8_t reg = 0; reg < SID_REGISTER_COUNT; ++reg) {
        if (ours->sid[reg] != theirs->sid[reg]) {
            differences_add(found, PART_SID, reg, ours->sid[reg], theirs->sid[reg], "SID $D4%02X",
                            reg);
        }
    }
}

void compare_c64s(const struct c64_view *ours, const struct c64_view *theirs,
                  struct differences *found)
{
    const bool has_difference = banks_differ(ours->bank, theirs->bank, ours->owned->cells);
    if (has_difference) {
        compare_screen(ours, theirs, BANK_SCREEN, "screen", found);
        compare_screen(ours, theirs, BANK_SCREEN2, "screen2", found);
    }
    compare_colours(ours->colour, theirs->colour, found);
    if (has_difference) {
        compare_images(ours->bank, theirs->bank, found);
    }
    if (ours->has_bitmap) {
        compare_bitmaps(ours->bank, theirs->bank, found);
    }
    compare_vics(ours, theirs, found);
    if (theirs->cia2 != NULL) {
        compare_bank_shown(theirs, found);
    }
    compare_sids(ours, theirs, found);
    compare_rasters(ours->raster, theirs->raster, found);
}
