/* One voice. Each sound fades, and its pitch falls as it does. */
#include "swarm.h"

static const uint8_t tones[] = {4, 6, 8, 12, 8};
static const uint8_t pitches[] = {8, 2, 4, 6, 15};
static const uint8_t volumes[] = {4, 6, 8, 14, 15};

void sound_play(uint8_t sound)
{
    if (volumes[sound] >= game.sound_volume) {
        game.sound_tone = tones[sound];
        game.sound_pitch = pitches[sound];
        game.sound_volume = volumes[sound];
    }
}

void sound_fade(void)
{
    if (game.sound_volume && (game.tick & 1)) {
        --game.sound_volume;
        ++game.sound_pitch;
    }
}
