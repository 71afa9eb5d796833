/*
 * A bitmap of the features that a search has seen. A feature is any number. Two may hash to one
 * bit, so a new one can be missed: this may guide a search, and never prove anything.
 */
#ifndef SIM_ANALYSIS_SOLVE_NOVELTY_H
#define SIM_ANALYSIS_SOLVE_NOVELTY_H

#include <stdbool.h>
#include <stdint.h>

#define NOVELTY_BITS 24

/* Start it zeroed. */
struct novelty {
    uint8_t bits[1 << (NOVELTY_BITS - 3)];
};

/* Hashes one more value into a feature. */
static inline uint64_t feature_with(uint64_t feature, uint64_t more)
{
    const uint64_t mixed = (feature + more + 1) * 0x9E3779B97F4A7C15U;
    return mixed ^ mixed >> 29;
}

static inline uint32_t novelty_bit(uint64_t feature)
{
    return (uint32_t)(feature * 0xBF58476D1CE4E5B9U >> (64 - NOVELTY_BITS));
}

static inline bool novelty_is_new(const struct novelty *novelty, uint64_t feature)
{
    return (novelty->bits[novelty_bit(feature) / 8] >> novelty_bit(feature) % 8 & 1) == 0;
}

/* Returns whether it was new. */
static inline bool novelty_add(struct novelty *novelty, uint64_t feature)
{
    const bool is_new = novelty_is_new(novelty, feature);
    novelty->bits[novelty_bit(feature) / 8] |= (uint8_t)(1 << novelty_bit(feature) % 8);
    return is_new;
}

static inline void novelty_forget(struct novelty *novelty, uint64_t feature)
{
    novelty->bits[novelty_bit(feature) / 8] &= (uint8_t) ~(1 << novelty_bit(feature) % 8);
}

#endif
