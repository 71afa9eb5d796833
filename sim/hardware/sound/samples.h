/* Sound as twin64 makes it: one channel of 16 bits. */
#ifndef SIM_HARDWARE_SOUND_SAMPLES_H
#define SIM_HARDWARE_SOUND_SAMPLES_H

#include <stdint.h>

#define SAMPLE_RATE 48000 /* a second */

#define OFFSET_PACE 0.002F  /* a high pass at 16 Hz */
#define NEVER_ZERO 1.0e-12F /* keeps what decays out of the denormal range, which is slow */

/* A chip's level, as it is heard past the capacitor that has charged to `offset`. */
static inline int16_t sample_out(float level, float *offset)
{
    const float out = level - *offset;
    *offset += (out + NEVER_ZERO) * OFFSET_PACE;
    return (int16_t)(out > INT16_MAX ? INT16_MAX : out < INT16_MIN ? INT16_MIN : out);
}

#endif
