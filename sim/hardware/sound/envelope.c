#include "hardware/sound/envelope.h"

/* Cycles to a step, for each value of a rate's four bits: attacks of 2 ms to 8 s. */
static const float step_cycles[16] = {9,   32,  63,   95,   149,  220,   267,   313,
                                      392, 977, 1954, 3126, 3907, 11720, 19532, 31251};

/* The chip makes its curve by taking longer over each step as the level passes these thresholds. */
static float exponential_divider(uint8_t level)
{
    static const struct {
        uint8_t above;
        uint8_t times;
    } marks[] = {{93, 1}, {54, 2}, {26, 4}, {14, 8}, {6, 16}, {0, 30}};
    uint8_t at = 0;
    while (level <= marks[at].above) {
        ++at;
    }
    return marks[at].times;
}

static float find_period(const struct envelope *envelope)
{
    const uint8_t sustain = (envelope->sustain_release >> 4) * 0x11;
    if (envelope->stage == ENVELOPE_ATTACK) {
        return step_cycles[envelope->attack_decay >> 4];
    }
    if (envelope->level == 0 || (envelope->stage == ENVELOPE_DECAY && envelope->level == sustain)) {
        return 0;
    }
    const uint8_t rates =
        envelope->stage == ENVELOPE_DECAY ? envelope->attack_decay : envelope->sustain_release;
    return step_cycles[rates & 0x0F] * exponential_divider(envelope->level);
}

void envelope_set(struct envelope *envelope, bool gate, uint8_t attack_decay,
                  uint8_t sustain_release)
{
    if (gate != (envelope->stage != ENVELOPE_RELEASE)) {
        envelope->stage = gate ? ENVELOPE_ATTACK : ENVELOPE_RELEASE;
    }
    envelope->attack_decay = attack_decay;
    envelope->sustain_release = sustain_release;
    envelope->period = find_period(envelope);
    if (envelope->waited > envelope->period) {
        envelope->waited = 0;
    }
}

void envelope_step(struct envelope *envelope)
{
    envelope->waited -= envelope->period;
    if (envelope->stage != ENVELOPE_ATTACK) {
        --envelope->level;
    } else if (envelope->level == ENVELOPE_PEAK || ++envelope->level == ENVELOPE_PEAK) {
        envelope->stage = ENVELOPE_DECAY;
    }
    envelope->period = find_period(envelope);
}
