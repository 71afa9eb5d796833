#include "target/builtin/cia.h"

enum {
    TIMER_RUNS = 0x01,
    TIMER_DRIVES_PORT = 0x02,
    TIMER_ONE_SHOT = 0x08,
    TIMER_LOAD = 0x10,
    TIMER_COUNTS_PIN = 0x20,
    TIMER_COUNTS_A = 0x40, /* in timer B's control */
    INTERRUPT_ENABLE = 0x80,
    INTERRUPT_SOURCES = 0x1F
};

/* Returns how often it underflows. */
static uint64_t count_down(struct cia_timer *timer, uint64_t ticks)
{
    if (!(timer->control & TIMER_RUNS)) {
        return 0;
    }
    if (ticks <= timer->count) {
        timer->count = (uint16_t)(timer->count - ticks);
        return 0;
    }
    if (timer->control & TIMER_ONE_SHOT) {
        timer->control &= (uint8_t)~TIMER_RUNS;
        timer->count = timer->latch;
        return 1;
    }
    const uint64_t beyond = ticks - timer->count - 1;
    timer->count = (uint16_t)(timer->latch - beyond % (timer->latch + 1U));
    return 1 + beyond / (timer->latch + 1U);
}

static void catch_up(struct cia *cia, uint64_t clock)
{
    const uint64_t cycles = clock - cia->counted_to;
    const uint64_t of_a = count_down(&cia->timers[0], cycles);
    const uint64_t of_b =
        count_down(&cia->timers[1], cia->timers[1].control & TIMER_COUNTS_A ? of_a : cycles);
    cia->underflows |= (uint8_t)((of_a != 0) | (of_b != 0) << 1);
    cia->counted_to = clock;
}

/* The lines that the chip or a joystick pulls low. */
static uint8_t pulled_low(const struct cia *cia, uint8_t port)
{
    return (uint8_t)((cia->directions[port] & ~cia->ports[port]) | cia->joysticks[port]);
}

/* A key carries a low level from either port to the other. */
static uint8_t read_port(const struct cia *cia, uint8_t port)
{
    const uint8_t other = pulled_low(cia, !port);
    uint8_t low = pulled_low(cia, port);
    for (uint8_t row = 0; other != 0 && row < sizeof cia->keys; ++row) {
        if (port == CIA_PORT_B) {
            low |= other >> row & 1 ? cia->keys[row] : 0;
        } else {
            low |= (uint8_t)(((cia->keys[row] & other) != 0) << row);
        }
    }
    return (uint8_t)~low;
}

bool cia_load(struct cia *cia, uint64_t clock, uint8_t reg, uint8_t *value)
{
    catch_up(cia, clock);
    if (reg < CIA_DIRECTION_A) {
        *value = read_port(cia, reg);
    } else if (reg < CIA_TIMER_A) {
        *value = cia->directions[reg - CIA_DIRECTION_A];
    } else if (reg < CIA_TIME_OF_DAY) {
        *value = (uint8_t)(cia->timers[reg >= CIA_TIMER_B].count >> 8 * (reg % 2));
    } else if (reg == CIA_INTERRUPT) {
        *value = cia->underflows;
        cia->underflows = 0;
    } else if (reg >= CIA_CONTROL_A) {
        *value = cia->timers[reg - CIA_CONTROL_A].control;
    } else {
        return false;
    }
    return true;
}

static void set_latch(struct cia_timer *timer, bool is_high, uint8_t value)
{
    timer->latch =
        (uint16_t)(is_high ? timer->latch % 256 + value * 256 : timer->latch / 256 * 256 + value);
    if (is_high && !(timer->control & TIMER_RUNS)) {
        timer->count = timer->latch;
    }
}

bool cia_store(struct cia *cia, uint64_t clock, uint8_t reg, uint8_t value)
{
    catch_up(cia, clock);
    if (reg >= CIA_CONTROL_A) {
        struct cia_timer *const timer = &cia->timers[reg - CIA_CONTROL_A];
        timer->control = value & (uint8_t)~TIMER_LOAD;
        timer->count = value & TIMER_LOAD ? timer->latch : timer->count;
        return !(value & (TIMER_DRIVES_PORT | TIMER_COUNTS_PIN));
    }
    if (reg < CIA_DIRECTION_A) {
        cia->ports[reg] = value;
    } else if (reg < CIA_TIMER_A) {
        cia->directions[reg - CIA_DIRECTION_A] = value;
    } else if (reg < CIA_TIME_OF_DAY) {
        set_latch(&cia->timers[reg >= CIA_TIMER_B], reg % 2, value);
    } else {
        return reg == CIA_INTERRUPT && !(value & INTERRUPT_ENABLE && value & INTERRUPT_SOURCES);
    }
    return true;
}
