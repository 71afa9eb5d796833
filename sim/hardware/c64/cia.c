#include "hardware/c64/cia.h"

#include <stddef.h>

enum cia_interrupt {
    FROM_TIMER_A = 0x01,
    FROM_TIMER_B = 0x02,
    FROM_ALARM = 0x04,
    FROM_SERIAL = 0x08,
    FROM_ANY = 0x1F,
    INTERRUPT_ASSERTED = 0x80, /* when read */
    INTERRUPT_SET = 0x80       /* when written */
};

void cia_power_on(struct cia *cia, enum model model, uint64_t clock)
{
    const struct cia_timer timer = {.latch = UINT16_MAX, .count = UINT16_MAX};
    *cia = (struct cia){
        .clock = clock,
        .timers = {timer, timer},
        .serial = {.load_at = CLOCK_NEVER, .edge_at = CLOCK_NEVER, .flag_at = CLOCK_NEVER},
        .irq_due = CLOCK_NEVER,
        .irq_at = CLOCK_NEVER,
        .next_event = CLOCK_NEVER};
    time_power_on(&cia->time, model);
}

static bool b_counts_a(const struct cia *cia)
{
    const uint8_t both = TIMER_STARTED | TIMER_B_COUNTS_A;
    return (cia->timers[1].control & both) == both;
}

/* The first cycle in which one of these flags may be set. */
static uint64_t next_flag(const struct cia *cia, uint8_t flags)
{
    const bool needs_a = flags & FROM_TIMER_A || (flags & FROM_TIMER_B && b_counts_a(cia)) ||
                         (flags & FROM_SERIAL && serial_is_sending(&cia->serial));
    const uint64_t quiet =
        clock_min(needs_a ? timer_quiet_cycles(&cia->timers[0]) : CLOCK_NEVER,
                  flags & FROM_TIMER_B ? timer_quiet_cycles(&cia->timers[1]) : CLOCK_NEVER);
    return clock_min(clock_min(cia->clock + quiet + 1, serial_next_event(&cia->serial)),
                     flags & FROM_ALARM ? cia->time.next_pulse : CLOCK_NEVER);
}

static inline uint64_t next_other_event(const struct cia *cia)
{
    return clock_min(clock_min(cia->irq_due, serial_next_event(&cia->serial)),
                     cia->time.next_pulse);
}

static inline void plan_event(struct cia *cia)
{
    const uint64_t quiet =
        clock_min(timer_quiet_cycles(&cia->timers[0]), timer_quiet_cycles(&cia->timers[1]));
    cia->quiet_to = clock_min(cia->clock + quiet, next_other_event(cia) - 1);
    cia->next_event = cia->mask == 0 || cia->irq_at != CLOCK_NEVER
                          ? cia->irq_due
                          : clock_min(cia->irq_due, next_flag(cia, cia->mask) + 1);
}

static void request_interrupt(struct cia *cia, uint64_t at)
{
    if (cia->flags & cia->mask && cia->irq_at == CLOCK_NEVER) {
        cia->irq_due = clock_min(cia->irq_due, at);
    }
}

static void set_flag(struct cia *cia, uint8_t flag)
{
    cia->flags |= flag;
    request_interrupt(cia, cia->clock + 1);
}

static void tick(struct cia *cia)
{
    const uint64_t clock = ++cia->clock;
    if (clock >= cia->irq_due) {
        cia->irq_at = clock;
        cia->irq_due = CLOCK_NEVER;
    }
    if (timer_tick(&cia->timers[1], clock)) {
        cia->loses_timer_b = cia->flags_read_at + 1 == clock;
        set_flag(cia, FROM_TIMER_B);
    }
    const bool a_underflows = timer_tick(&cia->timers[0], clock);
    if (a_underflows) {
        cia->timers[1].pipeline |= b_counts_a(cia) ? HAS_PULSE : 0;
        set_flag(cia, FROM_TIMER_A);
    }
    if (serial_tick(&cia->serial, clock, a_underflows)) {
        set_flag(cia, FROM_SERIAL);
    }
    if (clock >= cia->time.next_pulse &&
        time_pulse(&cia->time, cia->timers[0].control & TIMER_A_50_HERTZ)) {
        set_flag(cia, FROM_ALARM);
    }
}

/* Underflows can be skipped too if they only set a flag that is set already. */
static inline uint64_t skippable(const struct cia *cia, size_t which, uint64_t wanted)
{
    const struct cia_timer *const timer = &cia->timers[which];
    const uint64_t quiet = timer_quiet_cycles(timer);
    if (quiet >= wanted) {
        return wanted;
    }
    const bool has_effect =
        which == 0 ? b_counts_a(cia) || serial_is_sending(&cia->serial) : cia->loses_timer_b;
    return cia->flags >> which & 1 && !has_effect && timer_is_periodic(timer) ? wanted : quiet;
}

static __attribute__((noinline)) void run_through_events(struct cia *cia, uint64_t clock)
{
    while (cia->clock < clock) {
        const uint64_t wanted = clock_min(clock, next_other_event(cia) - 1) - cia->clock;
        const uint64_t cycles = skippable(cia, 1, skippable(cia, 0, wanted));
        if (cycles == 0) {
            tick(cia);
        } else {
            cia->clock += cycles;
            timer_skip(&cia->timers[0], cycles, cia->clock);
            timer_skip(&cia->timers[1], cycles, cia->clock);
        }
    }
    plan_event(cia);
}

static inline void count_quietly(struct cia *cia, uint64_t clock)
{
    if (clock > cia->clock) {
        timer_count(&cia->timers[0], clock - cia->clock);
        timer_count(&cia->timers[1], clock - cia->clock);
        cia->clock = clock;
    }
}

static inline void catch_up(struct cia *cia, uint64_t clock)
{
    if (clock > cia->quiet_to) {
        run_through_events(cia, clock);
    } else {
        count_quietly(cia, clock);
    }
}

void cia_run(struct cia *cia, uint64_t clock)
{
    catch_up(cia, clock);
    plan_event(cia);
}

static void write_latch(struct cia_timer *timer, uint64_t clock, bool is_high, uint8_t value)
{
    timer->latch =
        (uint16_t)(is_high ? value * 256 + timer->latch % 256 : (timer->latch & 0xFF00) + value);
    if (timer->loaded_at == clock || (is_high && !(timer->control & TIMER_STARTED))) {
        timer->count = timer->latch;
    }
}

static inline void write_control(struct cia *cia, size_t which, uint8_t value)
{
    struct cia_timer *const timer = &cia->timers[which];
    const uint8_t other_inputs = TIMER_COUNTS_PIN | (which == 1 ? TIMER_B_COUNTS_A : 0);
    timer->toggle |= value & ~timer->control & TIMER_STARTED;
    timer->control = value & (uint8_t)~TIMER_LOAD;
    timer->pipeline = (timer->pipeline & ~(uint32_t)IS_CLOCKED) |
                      (value & TIMER_LOAD ? LOADS_LATER : 0) |
                      ((value & (TIMER_STARTED | other_inputs)) == TIMER_STARTED ? IS_CLOCKED : 0);
}

/*
 * Before a write to timer B's control. A chip that is stopped in the very cycle in which A
 * underflows loses that count. x64sc keeps it for the next start, unless the timer is loaded or its
 * one-shot bit changes first.
 */
static void hold_pulse(struct cia *cia, uint8_t value)
{
    struct cia_timer *const timer = &cia->timers[1];
    if (cia->holds_pulse) {
        timer->pipeline |= HAS_PULSE;
    }
    cia->holds_pulse = timer->pipeline == HAS_PULSE && !(value & (TIMER_STARTED | TIMER_LOAD)) &&
                       !((value ^ timer->control) & TIMER_ONE_SHOT);
}

static __attribute__((noinline)) bool write_and_plan(struct cia *cia, uint64_t clock, uint8_t reg,
                                                     uint8_t value)
{
    catch_up(cia, clock);
    if (reg == CIA_CONTROL_A && (value ^ cia->timers[0].control) & TIMER_A_SHIFTS_OUT) {
        serial_turn(&cia->serial, cia->clock, value & TIMER_A_SHIFTS_OUT);
    }
    if (reg == CIA_CONTROL_B && cia->mimics_vice) {
        hold_pulse(cia, value);
    }
    if (reg >= CIA_CONTROL_A) {
        write_control(cia, reg % 2, value);
    } else if (reg < CIA_TIME_OF_DAY) {
        write_latch(&cia->timers[reg >= CIA_TIMER_B], clock, reg % 2, value);
    } else if (reg == CIA_INTERRUPT) {
        cia->mask =
            (uint8_t)((value & INTERRUPT_SET ? cia->mask | value : cia->mask & ~value) & FROM_ANY);
        request_interrupt(cia, clock + 2);
    } else if (reg == CIA_SERIAL) {
        cia->serial.data = value;
        if (cia->timers[0].control & TIMER_A_SHIFTS_OUT) {
            cia->serial.load_at = clock + 1;
        }
    } else if (time_write(&cia->time, clock, (enum time_place)(reg - CIA_TIME_OF_DAY), value,
                          cia->timers[1].control & TIMER_B_SETS_ALARM)) {
        set_flag(cia, FROM_ALARM);
    }
    plan_event(cia);
    return true;
}

/* A stopwatch, which is started and stopped often and never interrupts, needs no new plan. */
bool cia_write(struct cia *cia, uint64_t clock, uint8_t reg, uint8_t value)
{
    struct cia_timer *const timer = &cia->timers[0];
    if (reg != CIA_CONTROL_A || cia->mask != 0 || clock > cia->quiet_to ||
        (value ^ timer->control) & TIMER_A_SHIFTS_OUT) {
        return write_and_plan(cia, clock, reg, value);
    }
    count_quietly(cia, clock);
    write_control(cia, 0, value);
    cia->quiet_to = clock_min(cia->quiet_to, cia->clock + timer_quiet_cycles(timer));
    return false;
}

uint8_t cia_read_timer(struct cia *cia, uint64_t clock, uint8_t reg)
{
    catch_up(cia, clock);
    return (uint8_t)(cia->timers[reg >= CIA_TIMER_B].count >> reg % 2 * 8);
}

static bool timers_drive_port(const struct cia *cia)
{
    return (cia->timers[0].control | cia->timers[1].control) & TIMER_DRIVES_PORT;
}

static uint8_t with_timer_outputs(const struct cia *cia, uint8_t pins)
{
    for (size_t which = 0; which < 2; ++which) {
        const struct cia_timer *const timer = &cia->timers[which];
        const bool is_high =
            timer->control & TIMER_TOGGLES ? timer->toggle : timer->underflow_at == cia->clock;
        if (timer->control & TIMER_DRIVES_PORT) {
            pins = (uint8_t)((pins & ~(0x40 << which)) | is_high << (6 + which));
        }
    }
    return pins;
}

uint8_t cia_peek(struct cia *cia, uint64_t clock, uint8_t reg, uint8_t pins)
{
    if (reg < CIA_TIMER_A && (reg != CIA_PORT_B || !timers_drive_port(cia))) {
        return reg < CIA_DIRECTION_A ? pins : cia->registers[reg];
    }
    catch_up(cia, clock);
    if (reg == CIA_PORT_B) {
        return with_timer_outputs(cia, pins);
    }
    if (reg < CIA_TIME_OF_DAY) {
        return cia_read_timer(cia, clock, reg);
    }
    if (reg == CIA_INTERRUPT) {
        return (uint8_t)(cia->flags | (cia->irq_at != CLOCK_NEVER ? INTERRUPT_ASSERTED : 0));
    }
    return reg >= CIA_CONTROL_A ? cia->timers[reg % 2].control
           : reg == CIA_SERIAL  ? cia->serial.data
                                : cia->time.time[reg - CIA_TIME_OF_DAY];
}

uint8_t cia_read(struct cia *cia, uint64_t clock, uint8_t reg, uint8_t pins)
{
    uint8_t value = cia_peek(cia, clock, reg, pins);
    if (reg == CIA_INTERRUPT) {
        value &= (uint8_t) ~(cia->loses_timer_b ? FROM_TIMER_B : 0);
        cia->flags = 0;
        cia->loses_timer_b = false;
        cia->flags_read_at = clock;
        cia->irq_at = cia->irq_due = CLOCK_NEVER;
        plan_event(cia);
    } else if (reg >= CIA_TIME_OF_DAY && reg < CIA_SERIAL) {
        return time_read(&cia->time, (enum time_place)(reg - CIA_TIME_OF_DAY));
    }
    return value;
}

uint64_t cia_stable_until(struct cia *cia, uint64_t clock, uint8_t reg)
{
    if (reg < CIA_TIMER_A || reg == CIA_SERIAL) {
        return reg == CIA_PORT_B && timers_drive_port(cia) ? clock : CLOCK_NEVER;
    }
    cia_run(cia, clock);
    if (reg < CIA_TIME_OF_DAY) {
        const struct cia_timer *const timer = &cia->timers[reg >= CIA_TIMER_B];
        const uint64_t flag = next_flag(cia, reg >= CIA_TIMER_B ? FROM_TIMER_B : FROM_TIMER_A);
        const bool moves = timer->pipeline & COUNTING;
        return clock_min(flag, moves ? clock + (reg % 2 ? timer->count % 256U : 0) : CLOCK_NEVER);
    }
    if (reg < CIA_SERIAL) {
        return cia->time.is_latched ? clock : cia->time.next_pulse;
    }
    return reg == CIA_INTERRUPT && cia->flags != 0 ? clock : next_flag(cia, FROM_ANY);
}
