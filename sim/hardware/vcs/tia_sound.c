#include "hardware/vcs/tia_sound.h"

#include "hardware/sound/samples.h"

#define SAMPLES_PER_CLOCK (38.0F * SAMPLE_RATE / VCS_CLOCK) /* it has two to a scanline */
#define VOLUME_STEP 900.0F

/* A register of `width` bits, that runs through every value but all ones. Returns the new bit. */
static bool shift(uint16_t *bits, int width, int tap)
{
    const bool bit = (*bits >> (width - 1) & 1) == (*bits >> (tap - 1) & 1);
    *bits = (uint16_t)(*bits << 1 | bit);
    return bit;
}

/* A tone's low two bits say which ticks get through, and its high two what those do. */
static void tick(struct tia_voice *voice, uint8_t tone)
{
    const bool poly5 = !shift(&voice->poly5, 5, 3); /* true 16 times in 31 */
    voice->count31 = (uint8_t)((voice->count31 + 1) % 31);
    const bool passes[] = {true, true, voice->count31 == 0 || voice->count31 == 13, poly5};
    if (tone == 0 || tone == 11) {
        voice->is_high = true;
    } else if (tone == 8) {
        voice->is_high = shift(&voice->poly9, 9, 5);
    } else if (tone == 9) {
        voice->is_high = poly5;
    } else if (passes[tone % 4]) {
        voice->is_high = tone < 4 ? shift(&voice->poly4, 4, 3) : !voice->is_high;
    }
}

void tia_voice_render(struct tia_voice *voice, int16_t *samples, size_t count)
{
    const uint8_t tone = voice->registers.tone % 16;
    const int divider = (voice->registers.pitch % 32 + 1) * (tone >= 12 ? 3 : 1);
    const float volume = (float)(voice->registers.volume % 16) * VOLUME_STEP;
    for (size_t at = 0; at < count; ++at) {
        /* Each sample is the share of its time that the wave was high. */
        float left = 1;
        float share = 0;
        while (voice->until_tick < left) {
            share += voice->is_high ? voice->until_tick : 0;
            left -= voice->until_tick;
            voice->until_tick = (float)divider * SAMPLES_PER_CLOCK;
            tick(voice, tone);
        }
        voice->until_tick -= left;
        samples[at] = sample_out((share + (voice->is_high ? left : 0)) * volume, &voice->offset);
    }
}
