#include "hardware/c64/time_of_day.h"

#include <string.h>

enum {
    AFTERNOON = 0x80,
    HOUR_BITS = 0x1F
};

void time_power_on(struct time_of_day *time, enum model model)
{
    *time = (struct time_of_day){.model = model, .time[TIME_HOURS] = 1, .next_pulse = CLOCK_NEVER};
}

static uint64_t pulse_after(const struct time_of_day *time, uint64_t clock)
{
    const uint64_t hertz = time->model == MODEL_PAL ? 50 : 60;
    const uint64_t second = model_timing(time->model).clock;
    return ((clock * hertz / second + 1) * second + hertz - 1) / hertz;
}

/* A digit only carries from its proper last value. From any higher one it wraps alone. */
static bool count_digit(uint8_t *place, uint8_t shift, uint8_t mask, uint8_t last)
{
    const uint8_t digit = *place >> shift & mask;
    const int next = digit == last ? 0 : (digit + 1) & mask;
    *place = (uint8_t)((*place & ~(mask << shift)) | next << shift);
    return digit == last;
}

static uint8_t next_hour(uint8_t hours)
{
    const uint8_t half = hours & AFTERNOON;
    switch (hours & HOUR_BITS) {
    case 0x09:
        return half | 0x10;
    case 0x11:
        return (half ^ AFTERNOON) | 0x12;
    case 0x12:
        return half | 0x01;
    default:
        return (uint8_t)((hours & 0xF0) | (hours + 1) % 16);
    }
}

static bool is_alarm(const struct time_of_day *time)
{
    return memcmp(time->time, time->alarm, sizeof time->time) == 0;
}

bool time_pulse(struct time_of_day *time, bool expects_50_hertz)
{
    uint8_t *const now = time->time;
    time->next_pulse = pulse_after(time, time->next_pulse);
    if (time->pulses != (expects_50_hertz ? 4 : 5)) {
        time->pulses = (uint8_t)(time->pulses + 1) % 6;
        return false;
    }
    time->pulses = 0;
    if (count_digit(&now[TIME_TENTHS], 0, 15, 9) && count_digit(&now[TIME_SECONDS], 0, 15, 9) &&
        count_digit(&now[TIME_SECONDS], 4, 7, 5) && count_digit(&now[TIME_MINUTES], 0, 15, 9) &&
        count_digit(&now[TIME_MINUTES], 4, 7, 5)) {
        now[TIME_HOURS] = next_hour(now[TIME_HOURS]);
    }
    return is_alarm(time);
}

/* Writing the hours stops the clock, and writing the tenths starts it. */
bool time_write(struct time_of_day *time, uint64_t clock, enum time_place place, uint8_t value,
                bool sets_alarm)
{
    static const uint8_t masks[TIME_PLACE_COUNT] = {0x0F, 0x7F, 0x7F, AFTERNOON | HOUR_BITS};
    value &= masks[place];
    if (!sets_alarm && place == TIME_HOURS) {
        value ^= (value & HOUR_BITS) == 0x12 ? AFTERNOON : 0;
        time->next_pulse = CLOCK_NEVER;
    } else if (!sets_alarm && place == TIME_TENTHS && time->next_pulse == CLOCK_NEVER) {
        time->pulses = 0;
        time->next_pulse = pulse_after(time, clock);
    }
    uint8_t *const held = sets_alarm ? &time->alarm[place] : &time->time[place];
    const bool changes = *held != value;
    *held = value;
    return changes && is_alarm(time);
}

uint8_t time_read(struct time_of_day *time, enum time_place place)
{
    if (!time->is_latched) {
        memcpy(time->latch, time->time, sizeof time->latch);
    }
    time->is_latched = place == TIME_HOURS || (time->is_latched && place != TIME_TENTHS);
    return time->latch[place];
}
