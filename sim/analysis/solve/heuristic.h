/*
 * Ranks positions for a best-first search, by novelty.
 *
 * Positions are grouped by their distance from the goal and by how many bytes have changed since
 * the start. One comes first if it has a value that is new to its group, next if it has a new pair
 * of values, and otherwise last. So after picking an item up, the search visits every room again.
 */
#ifndef SIM_ANALYSIS_SOLVE_HEURISTIC_H
#define SIM_ANALYSIS_SOLVE_HEURISTIC_H

#include "analysis/solve/novelty.h"
#include "analysis/solve/positions.h"

/* Lower is better. Adds the features of `state` to `seen`. */
uint32_t heuristic_rank(struct novelty *seen, const struct position_mask *mask,
                        const uint8_t *start, const uint8_t *before, const uint8_t *state,
                        uint64_t distance);

#endif
