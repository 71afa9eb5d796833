/* A SID voice's envelope: an 8-bit level that rises linearly and decays exponentially. */
#ifndef SIM_HARDWARE_SOUND_ENVELOPE_H
#define SIM_HARDWARE_SOUND_ENVELOPE_H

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
    float period; /* cycles from one step of the level to the next; 0 while it is idle */
    float waited; /* cycles since the last */
};

void envelope_set(struct envelope *envelope, bool gate, uint8_t attack_decay,
                  uint8_t sustain_release);

void envelope_step(struct envelope *envelope);

static inline void envelope_advance(struct envelope *envelope, float cycles)
{
    if (envelope->period > 0) {
        envelope->waited += cycles;
        while (envelope->period > 0 && envelope->waited >= envelope->period) {
            envelope_step(envelope);
        }
    }
}

#endif
