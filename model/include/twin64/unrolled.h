/*
 * A copy that a game makes again and again, such as a scroll, at the 6502's limit of 8 cycles a
 * byte. It is written out once as a load and a store for each byte, in memory that the game gives.
 *
 *   static uint8_t scroll[UNROLLED_SIZE(960)];
 *
 *   unrolled_prepare(scroll, c64_screen, c64_screen + 40, 960);    in game_init
 *   unrolled_copy(scroll);                                         in game_draw
 *
 * Bytes go lowest first, so `to` may overlap `from` only from below. unrolled_copy takes the name
 * of an array outside any function, and not a pointer.
 */
#ifndef TWIN64_UNROLLED_H
#define TWIN64_UNROLLED_H

#include <stdint.h>

#ifdef __CC65__
#define UNROLLED_SIZE(count) ((count)*6 + 1)
#define unrolled_copy(code) __asm__("jsr %v", code)
#else
struct unrolled {
    uint8_t *to;
    const uint8_t *from;
    uint16_t count;
};
#define UNROLLED_SIZE(count) sizeof(struct unrolled)
void unrolled_copy(const uint8_t *code);
#endif

void unrolled_prepare(uint8_t *code, uint8_t *to, const uint8_t *from, uint16_t count);

#endif
