#include <twin64/decimal.h>

#include <twin64/game.h>

ZERO_PAGE(uint8_t decimal_at; uint8_t decimal_digit;)

uint32_t decimal_read(const uint8_t *digits, uint8_t count)
{
    static uint32_t value;

    value = 0;
    for (decimal_at = 0; decimal_at != count; ++decimal_at) {
        value = value * 10 + digits[decimal_at];
    }
    return value;
}
