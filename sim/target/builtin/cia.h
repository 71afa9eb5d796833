/*
 * A CIA's ports and timers. Its interrupts, clock and serial port are not modelled.
 *
 * The timers are worked out from the processor's clock when they are touched. Start it zeroed.
 */
#ifndef SIM_TARGET_BUILTIN_CIA_H
#define SIM_TARGET_BUILTIN_CIA_H

#include <stdbool.h>
#include <stdint.h>

enum cia_register {
    CIA_PORT_A,
    CIA_PORT_B,
    CIA_DIRECTION_A,
    CIA_DIRECTION_B,
    CIA_TIMER_A,
    CIA_TIMER_B = 6,
    CIA_TIME_OF_DAY = 8,
    CIA_INTERRUPT = 13,
    CIA_CONTROL_A,
    CIA_CONTROL_B,
    CIA_REGISTER_COUNT
};

struct cia_timer {
    uint16_t latch;
    uint16_t count;
    uint8_t control;
};

struct cia {
    uint8_t ports[2];
    uint8_t directions[2];
    struct cia_timer timers[2];
    uint8_t underflows; /* a bit for each timer */
    uint64_t counted_to;

    /* The outside world, where 1 is pressed. */
    uint8_t joysticks[2]; /* on ports A and B */
    uint8_t keys[8];      /* for each line of port A, the lines of port B that keys join it to */
};

/* Both return false for what is not modelled. */
bool cia_load(struct cia *cia, uint64_t clock, uint8_t reg, uint8_t *value);
bool cia_store(struct cia *cia, uint64_t clock, uint8_t reg, uint8_t value);

#endif
