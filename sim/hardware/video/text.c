#include "hardware/video/text.h"

#include <stddef.h>
#include <string.h>

#include <twin64/text.h>

const uint8_t *screen_shown(const struct c64_view *c64)
{
    return c64->bank + (BANK_FIRST | (c64->vic[VIC_MEMORY] >> 4) * SCREEN_SIZE);
}

enum font screen_font(const struct c64_view *c64)
{
    static const uint8_t small_g[GLYPH_SIZE] = {0x00, 0x00, 0x7E, 0xC2, 0xC2, 0x7E, 0x02, 0x7C};
    return c64->bank != NULL && memcmp(c64->bank + BANK_CHARSET + (size_t)'g' * GLYPH_SIZE, small_g,
                                       GLYPH_SIZE) == 0
               ? FONT_EXTENDED
               : FONT_PLAIN;
}

static char rom_character_of(uint8_t code, bool is_lower)
{
    /* Screen codes 64-127. */
    static const char graphics[] =
        "-~|-~~~~~+++~~~~~~~~~+~~~~~+~|~~ ~~~~~~~~~~+~++~++++~~~~~~~~~+~~";
    const uint8_t letter = code % '@';
    if (is_lower && letter >= 1 && letter <= 'Z' - '@') {
        return (char)(code < '@' ? letter + '`' : code);
    }
    return (char)(code < ' ' ? code + '@' : code < '@' ? code : graphics[letter]);
}

static char character_of(uint8_t code, enum font font)
{
    const bool is_extended = font == FONT_EXTENDED;
    if (font >= FONT_ROM_UPPER) {
        return rom_character_of(code, font == FONT_ROM_LOWER);
    }
    if (code < BOX_HORIZONTAL) {
        return (char)(code < ' ' ? code + '@' : code);
    }
    if (is_extended && code < BLOCK_TOP) {
        return "-|+"[code <= BOX_VERTICAL ? code - BOX_HORIZONTAL : 2];
    }
    return (char)(is_extended && code >= '`' && code < '~' ? code : '~');
}

void screen_line_to_text(const uint8_t *codes, enum font font, char text[SCREEN_COLUMNS + 1])
{
    bool has_reversed_text = false;
    for (size_t column = 0; column < SCREEN_COLUMNS; ++column) {
        has_reversed_text |=
            (codes[column] & (font == FONT_EXTENDED || font == FONT_ROM_LOWER ? REVERSE : 0xC0)) ==
                REVERSE &&
            codes[column] != (REVERSE | ' ');
    }
    size_t length = 0;
    for (size_t column = 0; column < SCREEN_COLUMNS; ++column) {
        const uint8_t code = codes[column] & (uint8_t)~REVERSE;
        text[column] = character_of(code, font);
        if (codes[column] == (REVERSE | ' ') && !has_reversed_text) {
            text[column] = '#';
        }
        length = text[column] != ' ' ? column + 1 : length;
    }
    text[length] = '\0';
}
