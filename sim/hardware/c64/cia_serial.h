/*
 * A CIA's serial port. Nothing is connected to it, so all that shows is when it sets its flag. Each
 * underflow of timer A makes an edge of its clock, and a byte takes sixteen.
 */
#ifndef SIM_HARDWARE_C64_CIA_SERIAL_H
#define SIM_HARDWARE_C64_CIA_SERIAL_H

#include <stdbool.h>

#include "hardware/c64/clock.h"

enum {
    SERIAL_EDGES = 16,
    SERIAL_FLAG_DELAY = 3
};

struct cia_serial {
    uint8_t data;
    int32_t edges;  /* still to come */
    bool has_next;  /* byte, which waits for this one to go */
    bool is_low;    /* its clock */
    bool owes_flag; /* it was turned to input within a bit, and sets the flag when turned back */
    uint64_t rose_at;
    uint64_t fell_at;
    uint64_t underflow_at; /* the last while it had something to send */
    /* Each is CLOCK_NEVER unless it is about to happen. */
    uint64_t load_at;
    uint64_t edge_at;
    uint64_t flag_at;
};

static inline uint64_t serial_next_event(const struct cia_serial *serial)
{
    return clock_min(clock_min(serial->load_at, serial->edge_at), serial->flag_at);
}

static inline bool serial_is_sending(const struct cia_serial *serial)
{
    return serial->edges > 0 || serial->has_next;
}

/* The cycle `clock`. Returns whether it sets the flag. */
static inline bool serial_tick(struct cia_serial *serial, uint64_t clock, bool has_underflow)
{
    const bool has_edge = clock >= serial->edge_at;
    const bool sets_flag = clock >= serial->flag_at;
    serial->edge_at = CLOCK_NEVER;
    serial->flag_at = sets_flag ? CLOCK_NEVER : serial->flag_at;
    if (has_underflow && serial_is_sending(serial)) {
        /* Underflows in consecutive cycles are one long pulse. */
        serial->edge_at = serial->underflow_at + 1 == clock ? CLOCK_NEVER : clock + 1;
        serial->underflow_at = clock;
    }
    if (clock >= serial->load_at) {
        serial->load_at = CLOCK_NEVER;
        serial->has_next = serial->edges > 1;
        serial->edges += serial->has_next ? 0 : SERIAL_EDGES;
    }
    if (has_edge) {
        serial->edges -= serial->edges > 0;
        serial->rose_at = serial->is_low ? clock : serial->rose_at;
        serial->is_low = serial->edges % 2;
        serial->fell_at = serial->is_low ? clock : serial->fell_at;
        if (serial->edges == 1) {
            serial->flag_at = clock + SERIAL_FLAG_DELAY;
            serial->edges += serial->has_next ? SERIAL_EDGES : 0;
            serial->has_next = false;
        }
    }
    return sets_flag;
}

static inline void serial_turn(struct cia_serial *serial, uint64_t clock, bool to_output)
{
    if (to_output && serial->owes_flag) {
        serial->flag_at = clock_min(serial->flag_at, clock + SERIAL_FLAG_DELAY);
    }
    /* It stops the clock in time to keep the last bit from going out. */
    const bool has_just_ended = serial->flag_at == clock + SERIAL_FLAG_DELAY && !to_output;
    serial->flag_at = has_just_ended ? CLOCK_NEVER : serial->flag_at;
    /* The clock reaches this logic two cycles late, and a falling edge shows for a cycle at once.
     */
    const bool seems_low = serial->is_low && serial->fell_at + 1 != clock && !has_just_ended;
    serial->owes_flag = !to_output && (seems_low || clock < serial->rose_at + 3);
    serial->edges = 0;
    serial->has_next = serial->is_low = false;
    serial->edge_at = CLOCK_NEVER;
}

#endif
