/* Where in each of two foreign programs a divergence comes from, and whether time alone makes it.
 */
#ifndef SIM_ANALYSIS_BLAME_PROGRAMS_H
#define SIM_ANALYSIS_BLAME_PROGRAMS_H

#include "analysis/compare/comparison.h"

/* Something that a program did. It points into the program's debug information. */
struct program_event {
    bool has_happened;
    uint64_t frame;
    uint16_t pc;
    uint16_t address;
    const struct foreign *foreign;
};

struct program_blame {
    /* The last write to the first difference, or the fault. `foreign` is NULL for a model. */
    struct program_event sides[2];
    struct program_event pointers[2]; /* the last writes to sprite pointers that differ */
    bool is_of_timing;                /* one build differs so from itself when it is only held up */
    size_t timed_side;
    struct program_event clock_read; /* that build's last */
};

/* It replays on the built-in machine, and finds what it can. */
void program_blame_find(struct program_blame *blame, const struct comparison_request *request,
                        const struct divergence *divergence);

/* Has it point to the programs of another request, of which its own were copies. */
void program_blame_repoint(struct program_blame *blame, const struct comparison_request *request);

#endif
