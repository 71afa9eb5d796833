#include "hardware/sound/sid.h"

#include <math.h>
#include <string.h>

#define VOICE_PEAK 8000.0F /* of a sample: leaves room for three voices and resonance */
#define VOLUME_PACE 0.02F  /* of the way, at each sample: about a millisecond */

/* Fitted to the 8580 of sidplayfp. */
#define CUTOFF_STEP 7.0  /* hertz */
#define PASS_GAIN 1.035F /* of the low pass and the high pass */

enum {
    WAVEFORMS = SID_TRIANGLE | SID_SAWTOOTH | SID_PULSE | SID_NOISE,
    /* In SID_VOLUME. */
    LOUDNESS = 0x0F,
    LOW_PASS = 0x10,
    BAND_PASS = 0x20,
    HIGH_PASS = 0x40,
    THIRD_VOICE_OFF = 0x80
};

void sid_frame_read(struct sid_frame *frame, const struct c64_view *c64)
{
    frame->log.count = c64->sid_log != NULL ? c64->sid_log->count : 0;
    if (frame->log.count > 0) {
        memcpy(frame->log.writes, c64->sid_log->writes,
               frame->log.count * sizeof *frame->log.writes);
    }
    memcpy(frame->registers, c64->sid, SID_REGISTER_COUNT);
}

static void set_voice(struct sid *sid, size_t number)
{
    const uint8_t *const registers = sid->registers + number * SID_VOICE_SIZE;
    oscillator_set(&sid->oscillators[number], registers);
    envelope_set(&sid->envelopes[number], registers[SID_CONTROL] & SID_GATE,
                 registers[SID_ATTACK_DECAY], registers[SID_SUSTAIN_RELEASE]);
}

static void set_filter(struct sid_filter *filter, const uint8_t *registers)
{
    const int cutoff = registers[SID_CUTOFF_HIGH] << 3 | (registers[SID_CUTOFF_LOW] & 7);
    const int resonance = registers[SID_RESONANCE] >> 4;
    filter->frequency = (float)tan(M_PI * CUTOFF_STEP * (cutoff + 1) / SAMPLE_RATE);
    filter->damping = (float)(M_SQRT2 * exp2(-resonance / 8.0));
    filter->scale = 1 / (1 + filter->frequency * (filter->frequency + filter->damping));
}

void sid_power_on(struct sid *sid, enum model model)
{
    *sid = (struct sid){.sample_time =
                            (256 * model_timing(model).clock + SAMPLE_RATE / 2) / SAMPLE_RATE};
    for (size_t number = 0; number < SID_VOICE_COUNT; ++number) {
        sid->oscillators[number].noise = NOISE_SEED;
    }
    set_filter(&sid->filter, sid->registers);
}

static void write_register(struct sid *sid, uint8_t reg, uint8_t value)
{
    if (reg >= SID_REGISTER_COUNT || sid->registers[reg] == value) {
        return;
    }
    sid->registers[reg] = value;
    if (reg < SID_CUTOFF_LOW) {
        set_voice(sid, reg / SID_VOICE_SIZE);
    } else {
        set_filter(&sid->filter, sid->registers);
    }
}

void sid_take_frame(struct sid *sid, const struct sid_frame *frame)
{
    for (size_t at = 0; at < frame->log.count; ++at) {
        write_register(sid, frame->log.writes[at].reg, frame->log.writes[at].value);
    }
    for (uint8_t reg = 0; reg < SID_REGISTER_COUNT; ++reg) {
        write_register(sid, reg, frame->registers[reg]);
    }
}

/*
 * What to add to a wave that jumps from -1 to 1 at phase 0, to smooth the edge over two samples
 * (polyBLEP). A sharp one would alias.
 */
static float poly_blep(uint32_t phase, uint32_t pitch)
{
    const bool is_after = phase < pitch;
    const uint32_t distance = is_after ? phase : 0U - phase;
    if (distance >= pitch) {
        return 0;
    }
    const float nearness = 1 - (float)distance / (float)pitch;
    return is_after ? -nearness * nearness : nearness * nearness;
}

/* From -1 to 1. */
static float waveform(struct sid *sid, size_t number)
{
    const struct oscillator *const voice = &sid->oscillators[number];
    const uint32_t pitch = voice->pitch / 256 * sid->sample_time;
    const float wave = (float)oscillator_level(sid->oscillators, number) / (float)HALF_WAVE - 1;
    switch (voice->control & WAVEFORMS) {
    case 0:
        return 0;
    case SID_SAWTOOTH:
        return wave - poly_blep(voice->phase, pitch);
    case SID_PULSE:
        return wave - poly_blep(voice->phase, pitch) +
               poly_blep(voice->phase - voice->width, pitch);
    default:
        return wave;
    }
}

/* A state-variable filter, with integrators that stay stable at any cutoff. */
static float run_filter(struct sid_filter *filter, float in, uint8_t mode)
{
    const float high =
        (in - (filter->damping + filter->frequency) * filter->band - filter->low) * filter->scale;
    const float band = filter->band + filter->frequency * high;
    const float low = filter->low + filter->frequency * band;
    filter->band = 2 * band - filter->band + NEVER_ZERO;
    filter->low = 2 * low - filter->low;
    return (mode & LOW_PASS ? PASS_GAIN * low : 0) + (mode & BAND_PASS ? band : 0) +
           (mode & HIGH_PASS ? PASS_GAIN * high : 0);
}

static float mix_voices(struct sid *sid)
{
    const uint8_t routing = sid->registers[SID_RESONANCE] % (1 << SID_VOICE_COUNT);
    const uint8_t mode = sid->registers[SID_VOLUME];
    float direct = 0;
    float filtered = 0;
    const uint32_t time = sid->time_left + sid->sample_time;
    sid->time_left = (uint8_t)time;
    for (size_t number = 0; number < SID_VOICE_COUNT; ++number) {
        envelope_run(&sid->envelopes[number], time / 256);
        if (sid->envelopes[number].level == 0) {
            continue;
        }
        const float wave = waveform(sid, number) * (float)sid->envelopes[number].level;
        if (routing >> number & 1) {
            filtered += wave;
        } else if (number < SID_VOICE_COUNT - 1 || !(mode & THIRD_VOICE_OFF)) {
            direct += wave;
        }
    }
    /* The filter inverts, which is heard when a voice beside it plays the same note. */
    return routing != 0 ? direct - run_filter(&sid->filter, filtered, mode) : direct;
}

static bool is_silent(const struct sid *sid)
{
    bool silent = fabsf(sid->offset) < 0.5F;
    for (size_t number = 0; number < SID_VOICE_COUNT; ++number) {
        const struct envelope *const envelope = &sid->envelopes[number];
        silent = silent && envelope->level == 0 && envelope->stage != ENVELOPE_ATTACK;
    }
    return silent;
}

void sid_render(struct sid *sid, int16_t *samples, size_t count)
{
    const float volume =
        (float)(sid->registers[SID_VOLUME] & LOUDNESS) * (VOICE_PEAK / LOUDNESS / ENVELOPE_PEAK);
    if (is_silent(sid)) {
        sid->volume = volume;
        sid->filter.band = sid->filter.low = 0;
        memset(samples, 0, count * sizeof *samples);
        return;
    }
    for (size_t at = 0; at < count; ++at) {
        oscillators_run(sid->oscillators, sid->sample_time);
        sid->volume += (volume + NEVER_ZERO - sid->volume) * VOLUME_PACE;
        samples[at] = sample_out(mix_voices(sid) * sid->volume, &sid->offset);
    }
}
