#include "hardware/c64/sid_bus.h"

enum {
    THIRD_VOICE = 2,
    VALUE_LIFE = 0x1D00 /* cycles, on a 6581 */
};

void sid_bus_power_on(struct sid_bus *sid)
{
    *sid = (struct sid_bus){0};
    for (size_t voice = 0; voice < SID_VOICE_COUNT; ++voice) {
        sid->oscillators[voice] = (struct oscillator){.phase = 0x55555500, .noise = NOISE_SEED};
    }
}

static void run_oscillators(struct sid_bus *sid, uint64_t clock)
{
    oscillators_run(sid->oscillators, 256 * (clock - sid->oscillators_clock));
    sid->oscillators_clock = clock;
}

static void run_envelope(struct sid_bus *sid, uint64_t clock)
{
    envelope_run(&sid->envelope, clock - sid->envelope_clock);
    sid->envelope_clock = clock;
}

void sid_bus_write(struct sid_bus *sid, uint64_t clock, uint8_t reg, uint8_t value)
{
    const uint8_t changed = sid->registers[reg] ^ value;
    sid->registers[reg] = sid->last_value = value;
    sid->last_value_at = clock;
    if (changed == 0 || reg >= SID_CUTOFF_LOW) {
        return;
    }
    const size_t voice = reg / SID_VOICE_SIZE;
    const uint8_t *const registers = sid->registers + voice * SID_VOICE_SIZE;
    if (reg % SID_VOICE_SIZE <= SID_CONTROL) {
        run_oscillators(sid, clock);
        oscillator_set(&sid->oscillators[voice], registers);
    }
    if (voice == THIRD_VOICE && reg % SID_VOICE_SIZE >= SID_CONTROL) {
        run_envelope(sid, clock);
        envelope_set(&sid->envelope, registers[SID_CONTROL] & SID_GATE, registers[SID_ATTACK_DECAY],
                     registers[SID_SUSTAIN_RELEASE]);
    }
}

uint8_t sid_bus_read(struct sid_bus *sid, uint64_t clock, uint8_t reg)
{
    switch (reg) {
    case SID_PADDLE_X:
    case SID_PADDLE_Y:
        sid->last_value = UINT8_MAX;
        break;
    case SID_OSCILLATOR_3:
        run_oscillators(sid, clock);
        sid->last_value = (uint8_t)(oscillator_level(sid->oscillators, THIRD_VOICE) >> 24);
        break;
    case SID_ENVELOPE_3:
        run_envelope(sid, clock);
        sid->last_value = sid->envelope.level;
        break;
    default:
        return clock - sid->last_value_at < VALUE_LIFE ? sid->last_value : 0;
    }
    sid->last_value_at = clock;
    return sid->last_value;
}
