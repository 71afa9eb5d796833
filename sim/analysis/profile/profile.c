#include "analysis/profile/profile.h"

#include <string.h>

static uint32_t higher(uint32_t one, uint32_t other)
{
    return one > other ? one : other;
}

static void halve_columns(struct profile *profile)
{
    struct profile_column *const columns = profile->columns;
    for (size_t at = 0; at < PROFILE_COLUMNS / 2; ++at) {
        const struct profile_column left = columns[2 * at];
        const struct profile_column right = columns[2 * at + 1];
        columns[at] = (struct profile_column){higher(left.worst, right.worst),
                                              left.total + right.total, left.frames + right.frames};
    }
    memset(columns + PROFILE_COLUMNS / 2, 0, PROFILE_COLUMNS / 2 * sizeof *columns);
    ++profile->column_shift;
}

static void add_to_chart(struct profile *profile, uint32_t cycles)
{
    if (profile->frames >> profile->column_shift == PROFILE_COLUMNS) {
        halve_columns(profile);
    }
    struct profile_column *const column =
        &profile->columns[profile->frames >> profile->column_shift];
    *column = (struct profile_column){higher(column->worst, cycles), column->total + cycles,
                                      column->frames + 1};
}

bool profile_add_frame(struct profile *profile, const struct snapshot *frame)
{
    frame_counts_add(&profile->counts, profile->frames + 1, frame->is_late, frame->is_load);
    if (!frame->is_load) {
        return profile_add(profile, frame->cycles);
    }
    add_to_chart(profile, 0);
    ++profile->frames;
    profile->total += frame->cycles;
    profile->worst_load = higher(profile->worst_load, frame->cycles);
    return false;
}

bool profile_add(struct profile *profile, uint32_t cycles)
{
    add_to_chart(profile, cycles);
    uint32_t doublings = 0;
    while (cycles >> doublings >= PROFILE_EXACT_BINS) {
        ++doublings;
    }
    ++profile->bins[doublings * PROFILE_BINS_PER_DOUBLING + (cycles >> doublings)];
    ++profile->frames;
    profile->total += cycles;
    if (profile->budget != 0 && cycles > profile->budget && profile->frames_over++ == 0) {
        profile->first_over = profile->frames;
    }
    const bool is_worst = profile->worst_frame == 0 || cycles > profile->worst;
    if (is_worst) {
        profile->worst = cycles;
        profile->worst_frame = profile->frames;
    }
    return is_worst;
}

/* The top of its bin, so that the figure never flatters. */
uint32_t profile_percentile(const struct profile *profile, uint32_t percent)
{
    const uint64_t place = (profile->frames - profile->counts.loads) * percent / 100;
    uint32_t bin = 0;
    for (uint64_t seen = profile->bins[0]; seen <= place && bin < PROFILE_BINS - 1;) {
        seen += profile->bins[++bin];
    }
    const uint32_t doublings = bin < PROFILE_EXACT_BINS ? 0 : bin / PROFILE_BINS_PER_DOUBLING - 1;
    const uint64_t top =
        ((uint64_t)(bin - doublings * PROFILE_BINS_PER_DOUBLING + 1) << doublings) - 1;
    return top < profile->worst ? (uint32_t)top : profile->worst;
}
