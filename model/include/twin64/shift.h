/*
 * Moves a run of bytes up or down by one, in place and lowest first, at 8 cycles a byte. As in
 * unrolled.h, the moves are written out once, in memory that the caller gives. scroll.h uses it.
 */
#ifndef TWIN64_SHIFT_H
#define TWIN64_SHIFT_H

#include <stdint.h>

/* Where each byte's new value comes from. */
enum shift_source {
    SHIFT_FROM_BEFORE = 0,
    SHIFT_FROM_AFTER = 2 /* which reads one byte past the run */
};

#ifdef __CC65__
#define SHIFT_SIZE(count) ((count)*6 + 1)
#else
struct shift {
    uint8_t *bytes;
    uint16_t count;
};
#define SHIFT_SIZE(count) sizeof(struct shift)
#endif

void shift_prepare(uint8_t *code, uint8_t *bytes, uint16_t count);

/* The first byte becomes `first`, whichever way the others go. */
#ifdef __CC65__
/* The call passes its argument's low byte in A, and its high byte in X. */
#define shift_run(code, source, first) ((void (*)(uint16_t))(code))((source) << 8 | (first))
#else
void shift_run(const uint8_t *code, uint8_t source, uint8_t first);
#endif

#endif
