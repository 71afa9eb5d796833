/* The eight sprites: when each is shown, and its pixels. */
#include "hardware/video/beam.h"

enum {
    SPRITE_PIXELS = 24,
    PAL_POSITIONS = 504, /* the beam never reaches a higher x */
    NTSC_POSITIONS = 512
};

static bool has(const struct beam *beam, enum vic_register reg, size_t sprite)
{
    return (beam->vic[reg] >> sprite & 1) != 0;
}

void sprites_end_line(struct beam *beam)
{
    for (size_t sprite = 0; (beam->showing | beam->vic[VIC_SPRITE_ENABLE]) >> sprite != 0;
         ++sprite) {
        const uint8_t bit = (uint8_t)(1U << sprite);
        if (beam->showing & bit) {
            beam->repeating = (beam->repeating ^ bit) & beam->vic[VIC_SPRITE_TALL];
            if (!(beam->repeating & bit) && ++beam->sprite_row[sprite] == SPRITE_ROWS) {
                beam->showing &= (uint8_t)~bit;
            }
        }
        /* Only eight bits are compared, so a sprite near the top is shown again from line 256. */
        if (!(beam->showing & bit) && has(beam, VIC_SPRITE_ENABLE, sprite) &&
            beam->vic[VIC_SPRITE_Y + 2 * sprite] == (uint8_t)beam->line) {
            beam->showing |= bit;
            beam->sprite_row[sprite] = 0;
        }
    }
}

/* In the picture. The highest positions come round to the left of position 0. */
static int sprite_left(const struct beam *beam, size_t sprite)
{
    const int positions = beam->model == MODEL_PAL ? PAL_POSITIONS : NTSC_POSITIONS;
    const int x = beam->vic[VIC_SPRITE_X + 2 * sprite] + 256 * has(beam, VIC_SPRITE_X_HIGH, sprite);
    return PICTURE_LEFT + (x >= PICTURE_WIDTH && x < positions ? x - positions : x);
}

static size_t sprite_shape(const struct beam *beam, size_t sprite)
{
    const uint16_t screen = beam_screen(beam);
    const bool is_listed =
        (beam->listed >> sprite & 1) != 0 && (screen == BANK_SCREEN || screen == BANK_SCREEN2);
    return SHAPE_SIZE * (size_t)(is_listed
                                     ? beam->listed_pointer[sprite]
                                     : beam->c64->bank[screen + SCREEN_SPRITE_POINTERS + sprite]);
}

static bool is_foreground(const struct beam *beam, int x)
{
    const int along = x - beam_cells_left(beam);
    return along >= 0 && (beam->foreground[along / 8] << along % 8 & 0x80) != 0;
}

/* A lower sprite takes a pixel from the higher ones even where it lies behind the foreground. */
static bool draw_sprite(const struct beam *beam, size_t sprite, struct window window,
                        bool *is_taken, uint8_t *pixels, struct error *error)
{
    const int stretch = has(beam, VIC_SPRITE_WIDE, sprite);
    const int left = sprite_left(beam, sprite);
    const int right = left + (SPRITE_PIXELS << stretch);
    const int first = left > window.left ? left : window.left;
    const int end = right < window.right ? right : window.right;
    if (first >= end) {
        return true;
    }
    const size_t shape = sprite_shape(beam, sprite);
    if (!beam_may_show(beam, beam_screen(beam), "sprite pointers", error) ||
        !beam_may_show(beam, shape, "a sprite's shape", error)) {
        return false;
    }
    const uint8_t *const row = beam->c64->bank + shape + 3 * (size_t)beam->sprite_row[sprite];
    const uint32_t bits = (uint32_t)row[0] << 16 | (uint32_t)row[1] << 8 | row[2];
    const uint8_t colours[4] = {0, beam->vic[VIC_SPRITE_SHARED_COLOUR],
                                beam->vic[VIC_SPRITE_COLOUR + sprite],
                                beam->vic[VIC_SPRITE_SHARED_COLOUR + 1]};
    const bool is_multicolour = has(beam, VIC_SPRITE_MULTICOLOUR, sprite);
    const bool is_behind = has(beam, VIC_SPRITE_BEHIND, sprite);
    for (int x = first; bits != 0 && x < end; ++x) {
        const int shift = SPRITE_PIXELS - 1 - ((x - left) >> stretch);
        const uint32_t pair = is_multicolour ? bits >> (shift & ~1) & 3 : (bits >> shift & 1) << 1;
        if (pair != 0 && !is_taken[x]) {
            is_taken[x] = true;
            if (!is_behind || !is_foreground(beam, x)) {
                pixels[x] = colours[pair] & 15;
            }
        }
    }
    return true;
}

bool sprites_draw(const struct beam *beam, struct window window, uint8_t *pixels,
                  struct error *error)
{
    if (beam->showing == 0) {
        return true;
    }
    bool is_taken[PICTURE_WIDTH] = {false};
    for (size_t sprite = 0; sprite < SPRITE_COUNT; ++sprite) {
        if (beam->showing >> sprite & 1 &&
            !draw_sprite(beam, sprite, window, is_taken, pixels, error)) {
            return false;
        }
    }
    return true;
}
