/* Text and numbers as screen codes of twin64's font, which has ASCII 32-95 and can be extended. */
#ifndef TWIN64_TEXT_H
#define TWIN64_TEXT_H

#include <stdint.h>

#define SCREEN_CODE(ascii) ((uint8_t)((ascii)&0x3F))
#define REVERSE 0x80

/* Screen codes after text_extend_font. Lower case and ` { | } ~ have their ASCII codes, 96-126. */
enum box_character {
    BOX_HORIZONTAL = 64,
    BOX_VERTICAL,
    BOX_TOP_LEFT,
    BOX_TOP_RIGHT,
    BOX_BOTTOM_LEFT,
    BOX_BOTTOM_RIGHT,
    BOX_TEE_DOWN,
    BOX_TEE_UP,
    BOX_TEE_RIGHT,
    BOX_TEE_LEFT,
    BOX_CROSS,
    BOX_ROUND_TOP_LEFT,
    BOX_ROUND_TOP_RIGHT,
    BOX_ROUND_BOTTOM_LEFT,
    BOX_ROUND_BOTTOM_RIGHT,
    BLOCK_TOP,
    BLOCK_BOTTOM,
    BLOCK_LEFT,
    BLOCK_RIGHT,
    BLOCK_TOP_LEFT,
    BLOCK_TOP_RIGHT,
    BLOCK_BOTTOM_LEFT,
    BLOCK_BOTTOM_RIGHT,
    BLOCK_DIAGONAL,
    SHADE_LIGHT,
    SHADE_MEDIUM,
    WEDGE_LEFT, /* the lower left half; reversed, the upper right */
    WEDGE_RIGHT,
    POINTER_UP,
    POINTER_DOWN,
    POINTER_LEFT,
    POINTER_RIGHT
};

/* For game_init: adds lower case and the box characters, at 64-127 and in reverse at 192-255. */
void text_extend_font(void);

/* The outline of a box of at least 2 x 2 cells, in the extended font. */
void text_box(uint8_t *top_left, uint8_t width, uint8_t height);

/* ASCII; 255 characters at most. Lower case prints as capitals unless the font is extended. */
void text_print(uint8_t *to, const char *text);

/* The last 1 to 5 decimal digits of a value, with leading zeros. */
void text_decimal(uint8_t *to, uint16_t value, uint8_t digits);

/* Two hex digits. */
void text_hex(uint8_t *to, uint8_t value);

#endif
