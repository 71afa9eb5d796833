#include <twin64/text.h>

#include <twin64/game.h>
#include <twin64/port.h>
#include <twin64/static_locals.h>

uint8_t text_lower_case_mask = 0x1F;

ZERO_PAGE(static uint8_t *cell; static uint16_t rest; static uint16_t power; static uint8_t code;)

void text_print(uint8_t *to, const char *text)
{
    register uint8_t *into = to;
    register const char *from = text;

    while ((code = (uint8_t)*from) != 0) {
        if (code < 96) {
            code = SCREEN_CODE(code);
        } else {
            code &= text_lower_case_mask;
        }
        *into = code;
        ++from;
        ++into;
    }
}

/* By subtraction, which on a 6502 is several times faster than dividing. */
void text_decimal(uint8_t *to, uint16_t value, uint8_t digits)
{
    static const uint16_t powers[] = {1, 10, 100, 1000, 10000};
    uint8_t place;

    cell = to;
    rest = value;
    place = rest < 100 && digits <= 2 ? 2 : 5;
    do {
        --place;
        power = powers[place];
        for (code = '0'; rest >= power; ++code) {
            rest -= power;
        }
        if (place < digits) {
            *cell = code;
            ++cell;
        }
    } while (place != 0);
}

void text_hex(uint8_t *to, uint8_t value)
{
    static const char digits[] = "0123456789ABCDEF";

    to[0] = SCREEN_CODE(digits[value >> 4]);
    to[1] = SCREEN_CODE(digits[value & 15]);
}
