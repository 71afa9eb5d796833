/*
 * A campaign hands trials to its workers, and learns from their outcomes in the trials' own order.
 * Each trial is planned from a fixed number of those before it, and not from whichever happen to be
 * done. So the course of a campaign depends on its seed, and never on the workers or the clock.
 */
#ifndef SIM_ANALYSIS_FUZZ_CAMPAIGN_H
#define SIM_ANALYSIS_FUZZ_CAMPAIGN_H

#include "analysis/fuzz/executor.h"
#include "base/channel.h"

#define MAX_FINDINGS 100

enum campaign_ending {
    CAMPAIGN_DONE, /* its frames were played, or it was told to stop */
    CAMPAIGN_HAS_ENOUGH_FINDINGS,
    CAMPAIGN_IS_BLOCKED /* every trial now ends in what has been found already */
};

/* Start it zeroed. */
struct campaign_stats {
    enum campaign_ending ending;
    uint64_t trials;
    uint64_t frames;
    uint64_t emulated_scans; /* of foreign programs, both builds together */
    uint64_t model_frames[MODEL_COUNT];
    uint64_t digest; /* of its trials, which tells campaigns apart */
    uint32_t worst;  /* cycles */
    size_t finding_count;
    uint8_t reached[CPU_MEMORY_SIZE]; /* as in struct cpu_coverage */
};

struct campaign_options {
    uint64_t seed;
    uint32_t shard; /* from 0. It has each trial whose number modulo shard_count is this */
    uint32_t shard_count;
    uint64_t frames;          /* of all the shards together */
    struct model_list models; /* which the trials take in turn */
    uint32_t budget;
    size_t most_findings;
    bool counts_all_findings; /* towards that; otherwise not the faults that it goes past */
    struct known_faults *known_faults; /* gets the findings that can be run past; or NULL */
    const struct script *script;       /* to start from, beside power-on */
    bool seeds_corpus;                 /* first, as seeding.h describes */
    size_t jobs;
    const char *const *worker_words; /* a command that calls campaign_work */

    void *context;
    bool (*should_continue)(void *context); /* called some times a second, at the least */
    /* For each failure that is like none before it. It may change the script. */
    bool (*found)(void *context, const struct divergence *failure, enum model model,
                  struct script *script, struct error *error);
};

bool campaign_run(const struct campaign_options *options, struct campaign_stats *stats,
                  struct error *error);

/* All that a worker does. */
bool campaign_work(const struct target_options *options, const struct model_list *models,
                   struct error *error);

#endif
