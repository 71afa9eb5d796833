/*
 * Compares what two builds' interrupts wrote: for each register or byte, its changes in order,
 * whichever frames they came in.
 *
 * The order may itself depend on a build's speed, as when the main loop starts a sound in the
 * middle of a tune. So a difference counts only if each build, slowed down in several ways, still
 * makes the same changes up to that one. Otherwise the scope says from where that place was not
 * compared.
 */
#ifndef SIM_ANALYSIS_COMPARE_INTERRUPTS_H
#define SIM_ANALYSIS_COMPARE_INTERRUPTS_H

#include "analysis/compare/comparison.h"

/* After a run in which the builds agreed on every frame. It adds a divergence, or to the scope. */
void interrupts_compare(const struct comparison_request *request, const struct comparer *comparer,
                        struct comparison *comparison);

#endif
