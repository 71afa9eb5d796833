#include "module/bank.h"

#include <stddef.h>
#include <string.h>

#ifdef TWIN64_SANITIZED
uint8_t c64_bank[BANK_SIZE];
uint8_t c64_bitmap[BITMAP_SIZE];
uint8_t c64_screen[SCREEN_SIZE];
uint8_t c64_screen2[SCREEN_SIZE];
uint8_t c64_charset[CHARSET_SIZE];
uint8_t c64_shapes[SHAPE_COUNT * SHAPE_SIZE];

void bank_gather(void)
{
#ifndef TWIN64_TRACED /* whose picture is never read */
    memcpy(c64_bank + BANK_BITMAP, c64_bitmap, sizeof c64_bitmap);
    memcpy(c64_bank + BANK_CHARSET, c64_charset, sizeof c64_charset);
    memcpy(c64_bank + BANK_SHAPES, c64_shapes, sizeof c64_shapes);
    memcpy(c64_bank + BANK_SCREEN, c64_screen, sizeof c64_screen);
    memcpy(c64_bank + BANK_SCREEN2, c64_screen2, sizeof c64_screen2);
#endif
}
#else
_Alignas(64) struct c64_bank c64_bank; /* as is the built-in machine's, to be compared quickly */

_Static_assert(offsetof(struct c64_bank, screen) == BANK_SCREEN &&
                   offsetof(struct c64_bank, screen2) == BANK_SCREEN2 &&
                   offsetof(struct c64_bank, charset) == BANK_CHARSET &&
                   offsetof(struct c64_bank, shapes) == BANK_SHAPES && sizeof c64_bank == BANK_SIZE,
               "the arrays lie where chips.h says");
#endif
