/* One voice of the Atari 2600's TIA: a divider that clocks shift registers, or a plain flip-flop.
 */
#ifndef SIM_HARDWARE_VCS_TIA_SOUND_H
#define SIM_HARDWARE_VCS_TIA_SOUND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define VCS_CLOCK 1193182 /* cycles a second */

struct tia_registers {
    uint8_t tone;   /* AUDC */
    uint8_t pitch;  /* AUDF */
    uint8_t volume; /* AUDV */
};

/* Start it zeroed, and set its registers at any time. */
struct tia_voice {
    struct tia_registers registers;
    float until_tick; /* samples */
    uint16_t poly4;
    uint16_t poly5;
    uint16_t poly9;
    uint8_t count31;
    bool is_high;
    float offset; /* the DC offset that the output capacitor blocks */
};

void tia_voice_render(struct tia_voice *voice, int16_t *samples, size_t count);

#endif
