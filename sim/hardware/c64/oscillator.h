/* A SID voice's oscillator. Its phase is the chip's 24 bits, in the top of 32. */
#ifndef SIM_HARDWARE_C64_OSCILLATOR_H
#define SIM_HARDWARE_C64_OSCILLATOR_H

#include <stddef.h>
#include <stdint.h>

#include <twin64/chips.h>

#define SID_VOICE_COUNT 3
#define HALF_WAVE 0x80000000U
#define NOISE_SEED 0x7FFFFEU
#define NOISE_PERIOD 0x7FFFFFU

struct oscillator {
    uint32_t phase;
    uint32_t pitch;        /* added to it in each cycle */
    uint32_t width;        /* the phase at which a pulse rises */
    uint32_t noise;        /* a shift register of 23 bits */
    uint64_t noise_shifts; /* that it is owed, and gets only when it is looked at */
    uint8_t control;
};

/* From a voice's seven registers. */
static inline void oscillator_set(struct oscillator *oscillator, const uint8_t *registers)
{
    oscillator->pitch = (registers[SID_FREQUENCY_HIGH] * 256U + registers[SID_FREQUENCY_LOW]) << 8;
    oscillator->width = (registers[SID_PULSE_HIGH] * 256U + registers[SID_PULSE_LOW]) << 20;
    oscillator->control = registers[SID_CONTROL];
    if (oscillator->control & SID_TEST) {
        *oscillator = (struct oscillator){.noise = NOISE_SEED, .control = oscillator->control};
    }
}

/* The voice that this one takes its sync and ring modulation from. */
static inline size_t oscillator_source(size_t voice)
{
    return (voice + SID_VOICE_COUNT - 1) % SID_VOICE_COUNT;
}

/* In 256ths of a cycle, since a sample is no whole number of cycles. */
static inline void oscillators_run(struct oscillator voices[SID_VOICE_COUNT], uint64_t time)
{
    uint64_t moved[SID_VOICE_COUNT];
    for (size_t voice = 0; voice < SID_VOICE_COUNT; ++voice) {
        struct oscillator *const oscillator = &voices[voice];
        moved[voice] = oscillator->pitch / 256 * time;
        /* The noise moves 16 times in a wave, as bit 19 of the chip's phase rises. */
        oscillator->noise_shifts +=
            ((oscillator->phase + (1U << 27)) % (1U << 28) + moved[voice]) >> 28;
        oscillator->phase += (uint32_t)moved[voice];
    }
    for (size_t voice = 0; voice < SID_VOICE_COUNT; ++voice) {
        const struct oscillator *const source = &voices[oscillator_source(voice)];
        const uint32_t past_half = source->phase - HALF_WAVE;
        if (voices[voice].control & SID_SYNC && past_half < moved[oscillator_source(voice)]) {
            voices[voice].phase =
                (uint32_t)((uint64_t)voices[voice].pitch * past_half / source->pitch);
        }
    }
}

static inline uint32_t oscillator_noise(struct oscillator *oscillator)
{
    static const uint8_t taps[] = {20, 18, 14, 11, 9, 5, 2, 0};
    uint32_t noise = oscillator->noise;
    /* Bits 22 and 17 feed it, so 18 shifts can be made at once. */
    for (uint32_t left = (uint32_t)(oscillator->noise_shifts % NOISE_PERIOD); left > 0;) {
        const uint32_t shifts = left < 18 ? left : 18;
        noise = noise << shifts | ((noise >> 5 ^ noise) % (1U << 18)) >> (18 - shifts);
        left -= shifts;
    }
    oscillator->noise = noise;
    oscillator->noise_shifts = 0;
    uint32_t level = 0;
    for (size_t at = 0; at < sizeof taps; ++at) {
        level = level << 1 | (noise >> taps[at] & 1);
    }
    return level << 24;
}

/*
 * Waveforms that are selected together share their output lines, where a 0 pulls the bits beside it
 * down too. How far that reaches is fitted to the sound of an 8580. Noise dies out altogether.
 */
static inline uint32_t mixed_level(uint32_t level, uint8_t control)
{
    const uint32_t zeros = ~level;
    const uint32_t farther = control & SID_SAWTOOTH && control & SID_TRIANGLE ? zeros << 2 : 0;
    return control & SID_NOISE ? 0 : ~(zeros | zeros >> 1 | zeros >> 2 | zeros << 1 | farther);
}

/* 0 to UINT32_MAX. */
static inline uint32_t oscillator_level(struct oscillator voices[SID_VOICE_COUNT], size_t voice)
{
    struct oscillator *const oscillator = &voices[voice];
    const uint8_t control = oscillator->control;
    const uint32_t phase = oscillator->phase;
    uint32_t level = control >= SID_TRIANGLE ? UINT32_MAX : 0;
    if (control & SID_TRIANGLE) {
        const uint32_t ring = control & SID_RING ? ~voices[oscillator_source(voice)].phase : 0;
        const bool falls = (phase ^ ring) & HALF_WAVE && !(control & SID_SAWTOOTH);
        level &= (falls ? ~phase : phase) << 1;
    }
    if (control & SID_SAWTOOTH) {
        level &= phase;
    }
    if (control & SID_PULSE) {
        level &= phase >= oscillator->width ? UINT32_MAX : 0;
    }
    const unsigned waveforms = control / SID_TRIANGLE;
    if (waveforms & (waveforms - 1)) {
        return mixed_level(level, control);
    }
    return control & SID_NOISE ? oscillator_noise(oscillator) : level;
}

#endif
