/* The cost of a run's frames, in constant memory. */
#ifndef SIM_ANALYSIS_PROFILE_PROFILE_H
#define SIM_ANALYSIS_PROFILE_PROFILE_H

#include "target/target.h"

enum profile_limits {
    PROFILE_COLUMNS = 320,
    /* Below this many cycles a percentile is exact, and above it is within 0.004%. */
    PROFILE_EXACT_BINS = 1 << 16,
    PROFILE_BINS_PER_DOUBLING = PROFILE_EXACT_BINS / 2,
    PROFILE_BINS = PROFILE_EXACT_BINS + 16 * PROFILE_BINS_PER_DOUBLING
};

/* Frames that follow one another, as a chart shows them. */
struct profile_column {
    uint32_t worst;
    uint64_t total;
    uint64_t frames;
};

/* Start it zeroed, but for the budget. It is large. */
struct profile {
    uint32_t budget; /* or 0 */
    uint64_t frames; /* these two have the loads in them, and the other figures do not */
    uint64_t total;
    struct frame_counts counts;
    uint32_t worst_load;
    uint32_t worst;
    uint64_t worst_frame; /* the first such, from 1 */
    uint64_t frames_over; /* the budget */
    uint64_t first_over;
    uint8_t column_shift; /* a column has 2 to this many frames */
    struct profile_column columns[PROFILE_COLUMNS];
    uint64_t bins[PROFILE_BINS];
};

/* Returns whether this frame is the worst so far. */
bool profile_add(struct profile *profile, uint32_t cycles);

/* The same for any frame: it may be late, or a load, which is never the worst. */
bool profile_add_frame(struct profile *profile, const struct snapshot *frame);

/* With the frames in order of cost, the one this far along: 50 gives the median. */
uint32_t profile_percentile(const struct profile *profile, uint32_t percent);

#endif
