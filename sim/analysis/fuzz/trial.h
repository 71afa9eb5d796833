/*
 * A trial is one piece of a campaign's work, and its outcome depends on its order alone.
 *
 * It starts from a route that once made a discovery. It may first explore from there on the host's
 * rules alone, which are some tens of times faster, keeping only the steps that discover more. Both
 * machines then play that route from power-on, and several runs of generated input from its end.
 */
#ifndef SIM_ANALYSIS_FUZZ_TRIAL_H
#define SIM_ANALYSIS_FUZZ_TRIAL_H

#include "analysis/fuzz/feedback.h"

/* Two parts follow: the route, and the features that have become known since the last order. */
struct trial_order {
    uint64_t seed;
    uint32_t frames; /* to compare */
    enum model model;
    struct time_limits limits;
    size_t known_fault_count; /* as in struct known_faults */
    struct fault known_faults[MAX_KNOWN_FAULTS];
    uint32_t run;     /* frames in the shortest run of generated input */
    uint32_t seeding; /* frames of seeding, in place of exploring; or 0 */
};

/* Three parts follow: the route to the failure, the discoveries, and newly reached addresses. */
struct trial_outcome {
    uint32_t frames;   /* compared */
    uint32_t unplayed; /* of the order's frames */
    uint32_t worst;    /* frame, in cycles */
    uint64_t cycles;   /* of them all */
    enum model model;
    enum comparer_status status;
    struct divergence failure; /* for COMPARER_DIVERGED */
    struct error trouble;      /* for COMPARER_TROUBLE */
};

struct trials;

struct trials *trials_new(const struct target_options *options, const struct model_list *models,
                          struct error *error);
void trials_free(struct trials *trials);

/* Appends the outcome. */
void trials_run(struct trials *trials, struct message order, struct buffer *outcome);

#endif
