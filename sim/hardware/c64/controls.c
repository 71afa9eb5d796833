#include "hardware/c64/controls.h"

#include <ctype.h>
#include <string.h>

enum {
    LEFT_SHIFT = 15
};

/* A low line pulls down every line that pressed keys join it to, also by way of others. */
uint8_t controls_pins(const struct controls *controls, const struct cia *cia, uint8_t port)
{
    uint8_t low_a = (uint8_t)~cia_output(cia, CIA_PORT_A) | controls->joysticks[1];
    uint8_t low_b = (uint8_t)~cia_output(cia, CIA_PORT_B) | controls->joysticks[0];
    for (bool spreads = controls->keys != 0; spreads;) {
        const uint32_t before = low_a * 256U + low_b;
        for (uint8_t line = 0; line < 8; ++line) {
            const uint8_t joined = (uint8_t)(controls->keys >> 8 * line);
            if (low_a >> line & 1 || low_b & joined) {
                low_a |= (uint8_t)(1 << line);
                low_b |= joined;
            }
        }
        spreads = low_a * 256U + low_b != before;
    }
    /* A key cannot pull down a line of port B that is driven high, but a joystick can. */
    const uint8_t driven_high = cia->registers[CIA_PORT_B] & cia->registers[CIA_DIRECTION_B];
    return (uint8_t)(port == CIA_PORT_A ? ~low_a
                                        : (~low_b | driven_high) & ~controls->joysticks[0]);
}

uint64_t controls_keys_for(char character)
{
    /* By bit. ~ is a key that types nothing. */
    static const char plain[] =
        "\b\r~~~~~~3WA4ZSE~5RD6CFTX7YG8BHUV9IJ0MKON+PL-.:@,\\*;~~=^/1_~2 ~Q~";
    static const char shifted[] =
        "~~~~~~~~#~~$~~~~%~~&~~~~'~~(~~~~)~~~~~~~~~~~>[~<~~]~~~~?!~~\"~~~~";
    if (character == '~' || character == '\0') {
        return 0;
    }
    const char *key = strchr(plain, character == '\n' ? '\r' : toupper((unsigned char)character));
    if (key != NULL) {
        return (uint64_t)1 << (key - plain);
    }
    key = strchr(shifted, character);
    return key != NULL ? (uint64_t)1 << (key - shifted) | 1U << LEFT_SHIFT : 0;
}
