/*
 * A 6526 CIA: two ports, two timers, the clock, the serial port's output and the interrupt. As with
 * the VIC-II, every call names its clock and first catches up.
 */
#ifndef SIM_HARDWARE_C64_CIA_H
#define SIM_HARDWARE_C64_CIA_H

#include "hardware/c64/cia_serial.h"
#include "hardware/c64/cia_timer.h"
#include "hardware/c64/time_of_day.h"

enum cia_register {
    CIA_PORT_A,
    CIA_PORT_B,
    CIA_DIRECTION_A,
    CIA_DIRECTION_B,
    CIA_TIMER_A,
    CIA_TIMER_B = 6,
    CIA_TIME_OF_DAY = 8,
    CIA_SERIAL = 12,
    CIA_INTERRUPT,
    CIA_CONTROL_A,
    CIA_CONTROL_B,
    CIA_REGISTER_COUNT
};

struct cia {
    uint64_t clock;                 /* the last cycle done */
    uint8_t registers[CIA_TIMER_A]; /* the ports and their directions */
    struct cia_timer timers[2];
    struct time_of_day time;
    struct cia_serial serial;

    bool mimics_vice;
    bool holds_pulse; /* for timer B: see hold_pulse in cia.c */

    uint8_t flags;
    uint8_t mask;
    bool loses_timer_b; /* it underflowed just after a read of the flags, and the next misses it */
    uint64_t flags_read_at;
    uint64_t irq_due;    /* when it will assert its interrupt, or CLOCK_NEVER */
    uint64_t irq_at;     /* since when it has, or CLOCK_NEVER */
    uint64_t quiet_to;   /* up to here the timers do no more than count down */
    uint64_t next_event; /* it does not before this */
};

void cia_power_on(struct cia *cia, enum model model, uint64_t clock);
void cia_run(struct cia *cia, uint64_t clock);

/* For any register but the ports'. Returns false only if its interrupt is planned as before. */
bool cia_write(struct cia *cia, uint64_t clock, uint8_t reg, uint8_t value);

/* For a port, `pins` are the levels outside the chip. A peek changes nothing, and also shows a flag
 * that a read would miss, as VICE's monitor does. */
uint8_t cia_read(struct cia *cia, uint64_t clock, uint8_t reg, uint8_t pins);
uint8_t cia_peek(struct cia *cia, uint64_t clock, uint8_t reg, uint8_t pins);

/* As either of those, for the four registers of the timers. */
uint8_t cia_read_timer(struct cia *cia, uint64_t clock, uint8_t reg);

/* Reads from now until the clock returned give what one now would, and change nothing. */
uint64_t cia_stable_until(struct cia *cia, uint64_t clock, uint8_t reg);

/* What a port drives: inputs are pulled high. */
static inline uint8_t cia_output(const struct cia *cia, uint8_t port)
{
    return cia->registers[port] | (uint8_t)~cia->registers[CIA_DIRECTION_A + port];
}

#endif
