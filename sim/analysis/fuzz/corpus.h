/* The routes that a campaign starts its trials from, in bounded memory. */
#ifndef SIM_ANALYSIS_FUZZ_CORPUS_H
#define SIM_ANALYSIS_FUZZ_CORPUS_H

#include "analysis/fuzz/feedback.h"

#define BUCKET_SIZE 512

struct corpus_entry {
    struct buffer route;
    uint32_t frames;
    uint32_t picks;
};

/* Start it zeroed. */
struct corpus {
    /* One for each kind of discovery, and the last for what it was given. Oldest first. */
    struct bucket {
        size_t count;
        struct corpus_entry entries[BUCKET_SIZE];
    } buckets[DISCOVERY_KINDS + 1];
    struct novelty known;
};

/* Adds power-on, and places along a script. */
void corpus_begin(struct corpus *corpus, const struct script *script);
void corpus_free(struct corpus *corpus);

/* Keeps those that are still new, and appends their features to `new_features`. */
void corpus_add(struct corpus *corpus, struct message discoveries, struct random *random,
                struct buffer *new_features);

const struct corpus_entry *corpus_pick(struct corpus *corpus, struct random *random);

#endif
