#include "hardware/c64/envelope.h"

#include "base/memory.h"
#include "hardware/c64/clock.h"

enum {
    /* A counter that is already past a new, shorter period must go all the way round. */
    COUNTER_ROUND = 0x7FFF
};

/* The chip makes its curve by changing the ticks of a step whenever the level passes a mark. */
static const struct mark {
    uint8_t level;
    uint8_t ticks;
} marks[] = {{0, 1}, {6, 30}, {14, 16}, {26, 8}, {54, 4}, {93, 2}, {ENVELOPE_PEAK, 1}};

/* Cycles to a tick: attacks of 2 ms to 8 s. */
static uint32_t period_of(const struct envelope *envelope)
{
    static const uint16_t periods[16] = {9,   32,  63,   95,   149,  220,   267,   313,
                                         392, 977, 1954, 3126, 3907, 11720, 19532, 31251};
    return periods[envelope->stage == ENVELOPE_ATTACK  ? envelope->attack_decay / 16
                   : envelope->stage == ENVELOPE_DECAY ? envelope->attack_decay % 16
                                                       : envelope->sustain_release % 16];
}

/* Steps to the next mark or to the sustain level. 0 while the level rests. */
static uint32_t steps_ahead(const struct envelope *envelope)
{
    const uint32_t level = envelope->level;
    const uint32_t sustain = envelope->sustain_release / 16U * 0x11;
    size_t above = 1;
    if (envelope->stage == ENVELOPE_ATTACK) {
        while (above + 1 < COUNT_OF(marks) && marks[above].level <= level) {
            ++above;
        }
        return marks[above].level - level;
    }
    while (marks[above].level < level) {
        ++above;
    }
    const uint32_t mark = marks[above - 1].level;
    const bool sustains = envelope->stage == ENVELOPE_DECAY && sustain <= level && sustain > mark;
    return level - (sustains ? sustain : mark);
}

static void move_level(struct envelope *envelope, uint32_t steps)
{
    const bool rises = envelope->stage == ENVELOPE_ATTACK;
    envelope->level = (uint8_t)(rises ? envelope->level + steps : envelope->level - steps);
    for (size_t at = 0; steps > 0 && at < COUNT_OF(marks); ++at) {
        if (marks[at].level == envelope->level) {
            envelope->slowing = marks[at].ticks - 1;
        }
    }
    if (rises && envelope->level == ENVELOPE_PEAK) {
        envelope->stage = ENVELOPE_DECAY;
    }
}

void envelope_set(struct envelope *envelope, bool gate, uint8_t attack_decay,
                  uint8_t sustain_release)
{
    if (gate != (envelope->stage != ENVELOPE_RELEASE)) {
        envelope->stage = gate ? ENVELOPE_ATTACK : ENVELOPE_RELEASE;
        move_level(envelope, 0);
    }
    envelope->attack_decay = attack_decay;
    envelope->sustain_release = sustain_release;
}

void envelope_run(struct envelope *envelope, uint64_t cycles)
{
    for (;;) {
        const uint32_t period = period_of(envelope);
        const uint32_t to_tick =
            period + (envelope->counted < period ? 0 : COUNTER_ROUND) - envelope->counted;
        if (cycles < to_tick) {
            envelope->counted = (uint16_t)((envelope->counted + cycles) % COUNTER_ROUND);
            return;
        }
        const bool rises = envelope->stage == ENVELOPE_ATTACK;
        const uint32_t per_step = rises ? 1 : envelope->slowing + 1U;
        const uint32_t waited = rises ? 0 : envelope->ticks_waited;
        const uint32_t steps = steps_ahead(envelope);
        /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): no period in the table is zero. */
        const uint64_t ticks = clock_min(1 + (cycles - to_tick) / period,
                                         steps > 0 ? steps * per_step - waited : CLOCK_NEVER);
        cycles -= to_tick + (ticks - 1) * period;
        envelope->counted = 0;
        envelope->ticks_waited = (uint8_t)((waited + ticks) % per_step);
        move_level(envelope, steps > 0 ? (uint32_t)(waited + ticks) / per_step : 0);
    }
}
