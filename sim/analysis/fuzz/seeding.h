/*
 * Random input seldom types the right two words in the right room. So for a game with a keyboard,
 * the corpus is seeded by a best-first search with no goal, which adds a route to each new value.
 */
#ifndef SIM_ANALYSIS_FUZZ_SEEDING_H
#define SIM_ANALYSIS_FUZZ_SEEDING_H

#include "analysis/fuzz/feedback.h"
#include "analysis/solve/rollback.h"

/* The host must be at power-on. `route` becomes the last discovery's, or one that fails. */
void seed_corpus(struct feedback *feedback, struct rollback_host *host, uint64_t max_frames,
                 struct buffer *route);

#endif
