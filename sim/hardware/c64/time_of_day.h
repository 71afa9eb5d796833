/* A CIA's clock, which counts the mains' cycles, and its alarm. */
#ifndef SIM_HARDWARE_C64_TIME_OF_DAY_H
#define SIM_HARDWARE_C64_TIME_OF_DAY_H

#include <stdbool.h>

#include "base/model.h"
#include "hardware/c64/clock.h"

enum time_place {
    TIME_TENTHS,
    TIME_SECONDS,
    TIME_MINUTES,
    TIME_HOURS,
    TIME_PLACE_COUNT
};

struct time_of_day {
    enum model model;
    uint8_t time[TIME_PLACE_COUNT]; /* in BCD */
    uint8_t alarm[TIME_PLACE_COUNT];
    uint8_t latch[TIME_PLACE_COUNT]; /* what is read, from a read of the hours to one of tenths */
    bool is_latched;
    uint8_t pulses;      /* of the mains, in this tenth */
    uint64_t next_pulse; /* CLOCK_NEVER while the clock is stopped */
};

void time_power_on(struct time_of_day *time, enum model model);

/* These two return whether the time has become the alarm's. The first is for `next_pulse`. */
bool time_pulse(struct time_of_day *time, bool expects_50_hertz);
bool time_write(struct time_of_day *time, uint64_t clock, enum time_place place, uint8_t value,
                bool sets_alarm);

uint8_t time_read(struct time_of_day *time, enum time_place place);

#endif
