/* The keyboard matrix and both joysticks, which hang on the ports of CIA 1. */
#ifndef SIM_HARDWARE_C64_CONTROLS_H
#define SIM_HARDWARE_C64_CONTROLS_H

#include "hardware/c64/cia.h"

/* A set bit is pressed. */
struct controls {
    uint8_t joysticks[2]; /* in control ports 1 and 2 */
    uint64_t keys;        /* bit 8 * a + b for the key that joins line a of port A to line b of B */
};

/* The levels on a port's pins. */
uint8_t controls_pins(const struct controls *controls, const struct cia *cia, uint8_t port);

/* The keys that type an ASCII character, with a shift if it needs one. 0 if there are none. */
uint64_t controls_keys_for(char character);

#endif
