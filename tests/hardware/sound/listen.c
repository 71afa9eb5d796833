#include "hardware/sound/listen.h"

#include <math.h>
#include <stdlib.h>

double loudness(const int16_t *samples, size_t count)
{
    double sum = 0;
    for (size_t at = 0; at < count; ++at) {
        sum += (double)samples[at] * samples[at];
    }
    return sqrt(sum / (double)count);
}

/* Goertzel's recurrence, under a window that falls to nothing at both ends. */
double strength_at(const int16_t *samples, size_t count, double hertz)
{
    const double turn = 2 * cos(2 * M_PI * hertz / SAMPLE_RATE);
    double last = 0;
    double before = 0;
    for (size_t at = 0; at < count; ++at) {
        const double place = (double)at / (double)count;
        const double window = 30 * place * place * (1 - place) * (1 - place);
        const double next = samples[at] * window + turn * last - before;
        before = last;
        last = next;
    }
    return 2 * sqrt(last * last + before * before - turn * last * before) / (double)count;
}

double pitch_between(const int16_t *samples, size_t count, double lowest, double highest)
{
    double best = lowest;
    double best_strength = 0;
    for (int step = 0; lowest * pow(1.001, step) < highest; ++step) {
        const double hertz = lowest * pow(1.001, step);
        const double strength = strength_at(samples, count, hertz);
        if (strength > best_strength) {
            best = hertz;
            best_strength = strength;
        }
    }
    return best;
}

int steepest_step(const int16_t *samples, size_t count)
{
    int steepest = 0;
    for (size_t at = 1; at < count; ++at) {
        const int step = abs(samples[at] - samples[at - 1]);
        steepest = step > steepest ? step : steepest;
    }
    return steepest;
}
