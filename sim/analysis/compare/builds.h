/*
 * Two builds of a foreign program. They share no addresses, so what the player sees and hears is
 * compared by its contents, wherever each keeps it. What an interrupt wrote last is left out, since
 * how many interrupts have come depends on a build's speed.
 */
#ifndef SIM_ANALYSIS_COMPARE_BUILDS_H
#define SIM_ANALYSIS_COMPARE_BUILDS_H

#include "analysis/compare/partial.h"

/* If the frame ends within an interrupt, that is where the program does its work. */
static inline bool is_by_interrupt(const struct snapshot *snapshot, uint32_t address)
{
    return snapshot->marks != NULL && !snapshot->notes->is_in_interrupt &&
           snapshot->marks[(uint16_t)address] & MARK_BY_INTERRUPT;
}

/* Each difference has its address in both. Returns whether it left any out. */
bool compare_builds(const struct snapshot *ours, const struct snapshot *theirs,
                    struct differences *found);

void builds_add_scope(const struct partial *partial, struct scope *scope);

#endif
