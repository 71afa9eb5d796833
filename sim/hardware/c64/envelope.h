/* A SID voice's envelope: an 8-bit level that rises linearly and decays exponentially. */
#ifndef SIM_HARDWARE_C64_ENVELOPE_H
#define SIM_HARDWARE_C64_ENVELOPE_H

#include <stdbool.h>
#include <stdint.h>

#define ENVELOPE_PEAK 255

enum envelope_stage {
    ENVELOPE_RELEASE,
    ENVELOPE_ATTACK,
    ENVELOPE_DECAY /* and sustain, once the level is there */
};

/* Start it zeroed. */
struct envelope {
    enum envelope_stage stage;
    uint8_t level;
    uint8_t attack_decay; /* as the registers have them */
    uint8_t sustain_release;
    uint8_t slowing;      /* ticks that a falling level waits, beyond the first */
    uint8_t ticks_waited; /* of those */
    uint16_t counted;     /* cycles since the last tick of the rate */
};

void envelope_set(struct envelope *envelope, bool gate, uint8_t attack_decay,
                  uint8_t sustain_release);

void envelope_run(struct envelope *envelope, uint64_t cycles);

#endif
