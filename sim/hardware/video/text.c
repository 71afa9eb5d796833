#include "hardware/video/text.h"

#include <stdbool.h>
#include <stddef.h>

#include <twin64/text.h>

const uint8_t *screen_shown(const struct c64_view *c64)
{
    return c64->bank + (BANK_FIRST | (c64->vic[VIC_MEMORY] >> 4) * SCREEN_SIZE);
}

void screen_line_to_text(const uint8_t *codes, char text[SCREEN_COLUMNS + 1])
{
    bool has_reversed_text = false;
    for (size_t column = 0; column < SCREEN_COLUMNS; ++column) {
        has_reversed_text |= (codes[column] & 0xC0) == REVERSE && codes[column] != (REVERSE | ' ');
    }
    size_t length = 0;
    for (size_t column = 0; column < SCREEN_COLUMNS; ++column) {
        const uint8_t code = codes[column] & (uint8_t)~REVERSE;
        text[column] = (char)(code >= 64 ? '~' : code < ' ' ? code + '@' : code);
        if (codes[column] == (REVERSE | ' ') && !has_reversed_text) {
            text[column] = '#';
        }
        length = text[column] != ' ' ? column + 1 : length;
    }
    text[length] = '\0';
}
