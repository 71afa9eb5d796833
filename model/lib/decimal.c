#include <twin64/decimal.h>

#include <twin64/game.h>
#include <twin64/static_locals.h>

ZERO_PAGE(uint8_t decimal_at; uint8_t decimal_digit;)

uint32_t decimal_read(const uint8_t *digits, uint8_t count)
{
    uint32_t value = 0;
    uint8_t at;

    for (at = 0; at != count; ++at) {
        value = value * 10 + digits[at];
    }
    return value;
}
