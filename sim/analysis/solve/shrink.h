/* Makes a script shorter, in lines, then frames, then buttons, while it still does what it is
 * wanted for.
 */
#ifndef SIM_ANALYSIS_SOLVE_SHRINK_H
#define SIM_ANALYSIS_SOLVE_SHRINK_H

#include "analysis/solve/steps.h"

struct shrink_oracle {
    /* Plays a script from power-on. If it does what is wanted, cuts it short at that point. */
    bool (*accepts)(void *context, struct script *script);
    void *context;
    uint64_t tries_left; /* `accepts` may lower it too */
};

/* Takes the candidate in the script's place if it is accepted and is the shorter. Frees it. */
bool shrink_try(struct script *script, struct script *candidate, struct shrink_oracle *oracle);

/* Each returns whether it made the script shorter. */
bool shrink_by_deleting(struct script *script, struct shrink_oracle *oracle);
bool shrink_by_joining(struct script *script, struct shrink_oracle *oracle); /* keeps the timing */
bool shrink_at_random(struct script *script,
                      struct shrink_oracle *oracle); /* for when those are stuck */
bool shrink_each_step(struct script *script, struct shrink_oracle *oracle);

#endif
