/*
 * A copy that a game makes again and again, such as a scroll, at the 6502's limit of 8 cycles a
 * byte. It is written out once as a load and a store for each byte, in memory that the game gives.
 *
 *   static uint8_t scroll[UNROLLED_SIZE(960)];
 *
 *   unrolled_prepare(scroll, c64_screen, c64_screen + 40, 960);    in game_init
 *   unrolled_copy(scroll);                                         in game_draw
 *
 * Where memory is short, unrolled_prepare_rows(code, top, rows) makes the same scroll a loop over
 * the columns, at under 10 cycles a byte. `code` then needs only UNROLLED_ROWS_SIZE(rows).
 *
 * Bytes go lowest first, so `to` may overlap `from` only from below. unrolled_copy takes the name
 * of an array outside any function, and not a pointer.
 */
#ifndef TWIN64_UNROLLED_H
#define TWIN64_UNROLLED_H

#include <stddef.h>
#include <stdint.h>

#ifdef __CC65__
#define UNROLLED_SIZE(count) ((count)*6 + 1)
#define UNROLLED_ROWS_SIZE(rows) ((rows)*6 + 9)
#define unrolled_copy(code) __asm__("jsr %v", code)
void unrolled_prepare(uint8_t *code, uint8_t *to, const uint8_t *from, uint16_t count);
void unrolled_prepare_rows(uint8_t *code, uint8_t *top, uint8_t rows);
#else
struct unrolled {
    uint8_t *to;
    const uint8_t *from;
    uint16_t count;
};
/* Room for that struct, and then as much as the 6502 has, which lets the PC check the count. */
#define UNROLLED_SIZE(count) (sizeof(struct unrolled) + (size_t)(count)*6)
#define UNROLLED_ROWS_SIZE(rows) UNROLLED_SIZE((rows)*40)
void unrolled_copy(const uint8_t *code);
void unrolled_prepare_within(uint8_t *code, size_t room, uint8_t *to, const uint8_t *from,
                             uint16_t count);
#define unrolled_prepare(code, to, from, count) \
    unrolled_prepare_within(code, __builtin_object_size(code, 1), to, from, count)
#define unrolled_prepare_rows(code, top, rows) unrolled_prepare(code, top, (top) + 40, (rows)*40)
#endif

#endif
