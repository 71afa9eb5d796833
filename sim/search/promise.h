/*
 * How promising a position is, for a search that cannot try them all.
 *
 * A position's *stage* is its distance from the goal and how much of it has changed since the
 * start. It comes first if it shows a value that is new to its stage, next if it shows a new pair
 * of values, and otherwise last. So whoever has just picked something up goes round every room
 * again.
 */
#ifndef SIM_SEARCH_PROMISE_H
#define SIM_SEARCH_PROMISE_H

#include "search/novelty.h"
#include "search/positions.h"

/* Lower is better. Adds what `state` shows to `seen`. */
uint32_t promise_rank(struct novelty *seen, const struct position_mask *mask, const uint8_t *start,
                      const uint8_t *before, const uint8_t *state, uint64_t distance);

#endif
