#include <twin64/random.h>

#include <twin64/game.h>

/* A game may draw several numbers a frame, so these are in the zero page. */
ZERO_PAGE(static uint8_t low; static uint8_t high; static uint8_t mix;)

/* Marsaglia's xorshift (left 7, right 9, left 8) by bytes, as cc65 shifts 16 bits slowly. */
uint16_t random_after(uint16_t state)
{
    low = (uint8_t)state;
    high = (uint8_t)(state >> 8);
    if (!low && !high) {
        low = high = 0xB5; /* zero would stay zero */
    }
    mix = low >> 1;
    if (high & 1) {
        mix |= 0x80;
    }
    high ^= mix;
    if (low & 1) {
        low ^= 0x80;
    }
    mix = high >> 1;
    low ^= mix;
    high ^= low;
    return (uint16_t)((uint16_t)high << 8 | low);
}
