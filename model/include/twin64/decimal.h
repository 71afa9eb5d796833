/*
 * Counters kept as decimal digits, one a byte and the highest first, as DIGITS stores them. Showing
 * one needs no division, which a 6502 lacks.
 *
 *   DIGITS(score, 6)
 *   decimal_add(game.score, DECIMAL_TENS, 5);    50 points
 *   decimal_show(c64_screen + 7, game.score);
 *
 * These are macros that take a counter's length from its array: name the array, not a pointer.
 */
#ifndef TWIN64_DECIMAL_H
#define TWIN64_DECIMAL_H

#include <stdint.h>
#include <string.h>

enum decimal_place {
    DECIMAL_ONES,
    DECIMAL_TENS,
    DECIMAL_HUNDREDS,
    DECIMAL_THOUSANDS
};

/* The macros' scratch. */
extern uint8_t decimal_at, decimal_digit;
#ifdef __CC65__
#pragma zpsym("decimal_at")
#pragma zpsym("decimal_digit")
#endif

/* Adds 0 to 10 at a place that the counter has. Past all nines it wraps, as an odometer does. */
#define decimal_add(digits, place, amount)                                   \
    do {                                                                     \
        decimal_digit = (amount);                                            \
        decimal_at = (uint8_t)(sizeof(digits) - (place));                    \
        do {                                                                 \
            --decimal_at;                                                    \
            decimal_digit = (uint8_t)((digits)[decimal_at] + decimal_digit); \
            if (decimal_digit < 10) {                                        \
                (digits)[decimal_at] = decimal_digit;                        \
                break;                                                       \
            }                                                                \
            decimal_digit -= 10;                                             \
            (digits)[decimal_at] = decimal_digit;                            \
            decimal_digit = 1;                                               \
        } while (decimal_at);                                                \
    } while (0)

/* Writes the digits, leading zeros too, as screen codes. */
#define decimal_show(to, digits)                                   \
    do {                                                           \
        decimal_at = sizeof(digits);                               \
        do {                                                       \
            --decimal_at;                                          \
            decimal_digit = (uint8_t)((digits)[decimal_at] | '0'); \
            (to)[decimal_at] = decimal_digit;                      \
        } while (decimal_at);                                      \
    } while (0)

/* As one number, for a verdict. It is too slow for every frame. */
#define decimal_value(digits) decimal_read(digits, sizeof(digits))
uint32_t decimal_read(const uint8_t *digits, uint8_t count);

#define decimal_clear(digits) memset(digits, 0, sizeof(digits))

/* For two counters of one length. */
#define decimal_copy(to, from) memcpy(to, from, sizeof(to))
#define decimal_is_less(a, b) (memcmp(a, b, sizeof(a)) < 0)

#endif
