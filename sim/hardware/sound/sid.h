/*
 * The SID: three voices with four waveforms, sync, ring modulation and envelopes, a filter and a
 * volume. Give it each frame's writes, and take as many samples as that frame lasts.
 *
 * It works sample by sample, not cycle by cycle. The filter is an ideal one with the 8580's cutoff
 * and resonance, and a change of volume makes no click.
 */
#ifndef SIM_HARDWARE_SOUND_SID_H
#define SIM_HARDWARE_SOUND_SID_H

#include <stddef.h>

#include <twin64/c64_view.h>

#include "base/model.h"
#include "hardware/c64/envelope.h"
#include "hardware/c64/oscillator.h"
#include "hardware/sound/samples.h"

/* What a frame did to the SID. */
struct sid_frame {
    struct sid_log log;
    uint8_t registers[SID_REGISTER_COUNT];
};

struct sid_filter {
    float frequency; /* tan(pi * cutoff / SAMPLE_RATE) */
    float damping;   /* 1 / Q */
    float scale;
    float band; /* the two integrators */
    float low;
};

struct sid {
    uint32_t sample_time; /* in 256ths of a cycle */
    uint8_t time_left;    /* that the envelopes have not had, since they count whole cycles */
    uint8_t registers[SID_REGISTER_COUNT];
    struct oscillator oscillators[SID_VOICE_COUNT];
    struct envelope envelopes[SID_VOICE_COUNT];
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
