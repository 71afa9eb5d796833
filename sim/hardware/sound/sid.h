/*
 * The SID: three voices with four waveforms, sync, ring modulation and envelopes, a filter and a
 * volume. Give it each frame's writes, and take as many samples as that frame lasts.
 *
 * It works sample by sample, not cycle by cycle. Mixed waveforms are a plain AND, the filter is an
 * ideal one with the 8580's range, and a change of volume makes no click.
 */
#ifndef SIM_HARDWARE_SOUND_SID_H
#define SIM_HARDWARE_SOUND_SID_H

#include <stddef.h>

#include <twin64/c64_view.h>

#include "base/model.h"
#include "hardware/sound/envelope.h"
#include "hardware/sound/samples.h"

#define SID_VOICE_COUNT 3

/* What a frame did to the SID. */
struct sid_frame {
    struct sid_log log;
    uint8_t registers[SID_REGISTER_COUNT];
};

struct sid_voice {
    uint32_t phase; /* 2^32 to a period */
    uint32_t pitch; /* added to it at each sample */
    uint32_t width; /* the phase at which a pulse rises */
    uint32_t noise; /* a shift register of 23 bits */
    uint8_t control;
    struct envelope envelope;
};

struct sid_filter {
    float frequency; /* tan(pi * cutoff / SAMPLE_RATE) */
    float damping;   /* 1 / Q */
    float scale;
    float band; /* the two integrators */
    float low;
};

struct sid {
    double cycles_per_sample;
    uint8_t registers[SID_REGISTER_COUNT];
    struct sid_voice voices[SID_VOICE_COUNT];
    struct sid_filter filter;
    float volume; /* on its way to the register's */
    float offset; /* the DC offset that the C64's output capacitor blocks */
};

void sid_frame_read(struct sid_frame *frame, const struct c64_view *c64);

void sid_power_on(struct sid *sid, enum model model);

/* Makes the logged writes in order, and then any more that it takes to match the registers. */
void sid_take_frame(struct sid *sid, const struct sid_frame *frame);

void sid_render(struct sid *sid, int16_t *samples, size_t count);

#endif
