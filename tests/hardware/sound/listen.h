/* Measuring sound. */
#ifndef TESTS_HARDWARE_SOUND_LISTEN_H
#define TESTS_HARDWARE_SOUND_LISTEN_H

#include "hardware/sound/sid.h"
#include "support/support.h"

/* The root of the mean square. */
double loudness(const int16_t *samples, size_t count);

/* The amplitude of the part of the sound that has this frequency. */
double strength_at(const int16_t *samples, size_t count, double hertz);

/* The strongest frequency within a range, to a tenth of a per cent. */
double pitch_between(const int16_t *samples, size_t count, double lowest, double highest);

/* The largest change from one sample to the next. */
int steepest_step(const int16_t *samples, size_t count);

#endif
