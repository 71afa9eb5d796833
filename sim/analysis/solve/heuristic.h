/*
 * Ranks positions for a best-first search, by novelty.
 *
 * Positions are grouped by their distance from the goal and by how many bytes have changed since
 * the start. One comes first if it has a value that is new to its group, next if it has a new pair
 * of values. So after picking an item up, the search visits every room again.
 *
 * The rest are grouped by scene: the values of the bytes that seldom change, such as the level, the
 * room and the map. One with a pair of other values that is new to its scene comes third, and
 * all others last. The scene whose values were discovered latest goes first, so the search presses
 * on through a long level, and a lost life, which brings old values back, does not distract it.
 */
#ifndef SIM_ANALYSIS_SOLVE_HEURISTIC_H
#define SIM_ANALYSIS_SOLVE_HEURISTIC_H

#include "analysis/solve/novelty.h"
#include "analysis/solve/positions.h"

#define HEURISTIC_BYTES 4096 /* a larger state shares these entries, which only blurs the ranks */

/* What a search has seen. Start it zeroed. */
struct heuristic {
    struct novelty in_groups;
    struct novelty in_scenes;
    uint32_t move_count;
    uint32_t changes[HEURISTIC_BYTES];         /* in how many of those moves each byte did */
    uint16_t discoveries;                      /* moves that gave a byte of the scene a new value */
    uint16_t discovered[HEURISTIC_BYTES][256]; /* by which of them; 0 if by none yet */
};

/* Lower is better. Adds the features of `state` to `seen`. */
uint32_t heuristic_rank(struct heuristic *seen, const struct position_mask *mask,
                        const uint8_t *start, const uint8_t *before, const uint8_t *state,
                        uint64_t distance);

#endif
