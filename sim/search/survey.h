/*
 * Chance seldom types the right two words in the right room. So a campaign on a game with a
 * keyboard opens with `solve`'s best-first search, with no goal, for a route to each new value.
 */
#ifndef SIM_SEARCH_SURVEY_H
#define SIM_SEARCH_SURVEY_H

#include "search/lookout.h"
#include "search/walker.h"

/* The walker stands at power-on. `route` becomes the last discovery's, or one that fails. */
void survey_run(struct lookout *lookout, struct walker *walker, uint64_t most_frames,
                struct buffer *route);

#endif
