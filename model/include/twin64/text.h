/* Text and numbers as screen codes of twin64's font, which has ASCII 32-95. */
#ifndef TWIN64_TEXT_H
#define TWIN64_TEXT_H

#include <stdint.h>

#define SCREEN_CODE(ascii) ((uint8_t)((ascii)&0x3F))
#define REVERSE 0x80

/* Capitals, digits and punctuation; 255 characters at most. */
void text_print(uint8_t *to, const char *text);

/* The last 1 to 5 decimal digits of a value, with leading zeros. */
void text_decimal(uint8_t *to, uint16_t value, uint8_t digits);

/* Two hex digits. */
void text_hex(uint8_t *to, uint8_t value);

#endif
