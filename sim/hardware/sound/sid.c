#include "hardware/sound/sid.h"

#include <math.h>
#include <string.h>

#define HALF_WAVE 0x80000000U
#define NOISE_SEED 0x7FFFF8U
#define VOICE_PEAK 8000.0F /* of a sample: leaves room for three voices and resonance */
#define VOLUME_PACE 0.02F  /* of the way, at each sample: about a millisecond */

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
    struct sid_voice *const voice = &sid->voices[number];
    const int frequency = registers[SID_FREQUENCY_HIGH] << 8 | registers[SID_FREQUENCY_LOW];
    /* The chip adds the frequency to 24 bits at each cycle. */
    voice->pitch = (uint32_t)(frequency * 256.0 * sid->cycles_per_sample);
    voice->width = (uint32_t)(registers[SID_PULSE_HIGH] << 8 | registers[SID_PULSE_LOW]) << 20;
    voice->control = registers[SID_CONTROL];
    if (voice->control & SID_TEST) {
        voice->phase = voice->pitch = voice->width = 0;
        voice->noise = NOISE_SEED;
    }
    envelope_set(&voice->envelope, voice->control & SID_GATE, registers[SID_ATTACK_DECAY],
                 registers[SID_SUSTAIN_RELEASE]);
}

static void set_filter(struct sid_filter *filter, const uint8_t *registers)
{
    const int cutoff = registers[SID_CUTOFF_HIGH] << 3 | (registers[SID_CUTOFF_LOW] & 7);
    const int resonance = registers[SID_RESONANCE] >> 4;
    filter->frequency = (float)tan(M_PI * (30 + 5.8 * cutoff) / SAMPLE_RATE);
    filter->damping = (float)(1 / (M_SQRT1_2 + resonance / 15.0));
    filter->scale = 1 / (1 + filter->frequency * (filter->frequency + filter->damping));
}

void sid_power_on(struct sid *sid, enum model model)
{
    *sid = (struct sid){.cycles_per_sample = (double)model_timing(model).clock / SAMPLE_RATE};
    for (size_t number = 0; number < SID_VOICE_COUNT; ++number) {
        sid->voices[number].noise = NOISE_SEED;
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

/* The voice that this one takes its sync and ring modulation from. */
static size_t source_of(size_t number)
{
    return (number + SID_VOICE_COUNT - 1) % SID_VOICE_COUNT;
}

static void advance_oscillators(struct sid_voice *voices)
{
    for (struct sid_voice *voice = voices; voice < voices + SID_VOICE_COUNT; ++voice) {
        if (voice->control & SID_NOISE) {
            /* It shifts 16 times in a period. */
            for (uint32_t shifts = (voice->phase % (1U << 28) + voice->pitch) >> 28; shifts > 0;
                 --shifts) {
                voice->noise = voice->noise << 1 | ((voice->noise >> 22 ^ voice->noise >> 17) & 1);
            }
        }
        voice->phase += voice->pitch;
    }
    for (size_t number = 0; number < SID_VOICE_COUNT; ++number) {
        const struct sid_voice *const source = &voices[source_of(number)];
        const uint32_t past_half = source->phase - HALF_WAVE;
        if ((voices[number].control & SID_SYNC) && past_half < source->pitch) {
            voices[number].phase =
                (uint32_t)((uint64_t)voices[number].pitch * past_half / source->pitch);
        }
    }
}

static uint32_t noise_level(uint32_t noise)
{
    static const uint8_t taps[] = {20, 18, 14, 11, 9, 5, 2, 0};
    uint32_t level = 0;
    for (size_t at = 0; at < sizeof taps; ++at) {
        level = level << 1 | (noise >> taps[at] & 1);
    }
    return level << 24;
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
static float waveform(const struct sid_voice *voice, const struct sid_voice *source)
{
    uint32_t level = UINT32_MAX;
    if (voice->control & SID_TRIANGLE) {
        const uint32_t ring = voice->control & SID_RING ? source->phase : 0;
        level &= ((voice->phase ^ ring) & HALF_WAVE ? ~voice->phase : voice->phase) << 1;
    }
    if (voice->control & SID_SAWTOOTH) {
        level &= voice->phase;
    }
    if (voice->control & SID_PULSE) {
        level &= voice->phase >= voice->width ? UINT32_MAX : 0;
    }
    if (voice->control & SID_NOISE) {
        level &= noise_level(voice->noise);
    }
    const float wave = (float)level / (float)HALF_WAVE - 1;
    switch (voice->control & WAVEFORMS) {
    case 0:
        return 0;
    case SID_SAWTOOTH:
        return wave - poly_blep(voice->phase, voice->pitch);
    case SID_PULSE:
        return wave - poly_blep(voice->phase, voice->pitch) +
               poly_blep(voice->phase - voice->width, voice->pitch);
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
    return (mode & LOW_PASS ? low : 0) + (mode & BAND_PASS ? band : 0) +
           (mode & HIGH_PASS ? high : 0);
}

static float mix_voices(struct sid *sid)
{
    const uint8_t routing = sid->registers[SID_RESONANCE] % (1 << SID_VOICE_COUNT);
    const uint8_t mode = sid->registers[SID_VOLUME];
    float direct = 0;
    float filtered = 0;
    for (size_t number = 0; number < SID_VOICE_COUNT; ++number) {
        struct sid_voice *const voice = &sid->voices[number];
        envelope_advance(&voice->envelope, (float)sid->cycles_per_sample);
        if (voice->envelope.level == 0) {
            continue;
        }
        const float wave =
            waveform(voice, &sid->voices[source_of(number)]) * (float)voice->envelope.level;
        if (routing >> number & 1) {
            filtered += wave;
        } else if (number < SID_VOICE_COUNT - 1 || !(mode & THIRD_VOICE_OFF)) {
            direct += wave;
        }
    }
    return routing != 0 ? direct + run_filter(&sid->filter, filtered, mode) : direct;
}

static bool is_silent(const struct sid *sid)
{
    bool silent = fabsf(sid->offset) < 0.5F;
    for (size_t number = 0; number < SID_VOICE_COUNT; ++number) {
        const struct envelope *const envelope = &sid->voices[number].envelope;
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
        advance_oscillators(sid->voices);
        sid->volume += (volume + NEVER_ZERO - sid->volume) * VOLUME_PACE;
        samples[at] = sample_out(mix_voices(sid) * sid->volume, &sid->offset);
    }
}
