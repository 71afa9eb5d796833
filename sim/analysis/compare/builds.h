/*
 * Two builds of a foreign program. They share no addresses, so what the player sees and hears is
 * compared by its contents, wherever each keeps it. How many interrupts have come by a frame's end
 * depends on a build's speed, so what an interrupt wrote last is left to interrupts.h.
 */
#ifndef SIM_ANALYSIS_COMPARE_BUILDS_H
#define SIM_ANALYSIS_COMPARE_BUILDS_H

#include "analysis/compare/difference.h"

/* Variables that have the same names, and follow one another, in both schemas. */
struct variable_run {
    uint32_t firsts[2];
    uint32_t count;
};

struct builds {
    const struct foreign *foreigns[2];
    struct schema schemas[2];
    struct variable_run *runs;
    size_t run_count;
    size_t paired_count;
    bool *holds_address;            /* by the first schema's columns */
    int32_t twins[C64_MEMORY_SIZE]; /* of the first's addresses in the second; 0 until sought */

    /* Because of interrupts. */
    uint64_t frames_without_screen;
    bool has_left_out;
    bool has_left_out_graphics;
};

struct builds *builds_new(struct target *const sides[2], const struct foreign *ours,
                          const struct foreign *theirs);
void builds_free(struct builds *builds); /* it may be NULL */

/* Each difference has its address in both. */
void builds_compare(struct builds *builds, const struct snapshot *const sides[2],
                    struct differences *found);
void builds_add_scope(const struct builds *builds, uint64_t frames, struct scope *scope);

/* build_variables.c, for builds.c. */
void builds_compare_variables(struct builds *builds, const struct snapshot *const sides[2],
                              struct differences *found);

/* If the frame ends within an interrupt, that is where the program does its work. */
static inline bool is_by_interrupt(const struct snapshot *snapshot, uint32_t address)
{
    return !snapshot->notes->is_in_interrupt &&
           snapshot->marks[(uint16_t)address] & MARK_BY_INTERRUPT;
}

#endif
