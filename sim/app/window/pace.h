/* A clock that ticks once a frame. It counts from its start, so lateness never adds up. */
#ifndef SIM_APP_WINDOW_PACE_H
#define SIM_APP_WINDOW_PACE_H

#include <stdint.h>

/* A longer stall, as when a window is dragged or a laptop sleeps, is not made up for. */
#define PACE_MAX_DUE 25

/* Times are in seconds. */
struct pace {
    double start;
    double rate;
    uint64_t taken; /* ticks: the caller adds those that it has used */
};

static inline uint64_t pace_ticks(const struct pace *pace, double now)
{
    return (uint64_t)((now - pace->start) * pace->rate);
}

static inline uint32_t pace_due(struct pace *pace, double now)
{
    const uint64_t ticks = pace_ticks(pace, now);
    if (ticks - pace->taken > PACE_MAX_DUE) {
        pace->taken = ticks - 1;
    }
    return (uint32_t)(ticks - pace->taken);
}

/* To the next tick, rounded up. */
static inline uint64_t pace_wait_milliseconds(const struct pace *pace, double now)
{
    const double next = pace->start + (double)(pace_ticks(pace, now) + 1) / pace->rate;
    return (uint64_t)((next - now) * 1000 + 1);
}

#endif
