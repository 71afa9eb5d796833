/*
 * The fuzzer's feedback: finds coverage and state features that the campaign has not seen, and
 * records a discovery: the new features, and the route that led to them.
 */
#ifndef SIM_ANALYSIS_FUZZ_FEEDBACK_H
#define SIM_ANALYSIS_FUZZ_FEEDBACK_H

#include "analysis/fuzz/executor.h"
#include "analysis/solve/novelty.h"
#include "analysis/solve/positions.h"
#include "formats/trace/route.h"

#define ROUTE_MAX_SIZE 16384 /* bytes */
#define ROUTE_MAX_FRAMES 60000
#define MAX_WATCHED 512 /* bytes of the state */

/* Each kind has its own corpus bucket, so that a common kind cannot crowd out a rare one. */
enum discovery_kind {
    DISCOVERY_CODE,        /* a branch that went a new way, or a frame of a new cost */
    DISCOVERY_VALUE,       /* in a small field */
    DISCOVERY_PROGRESS,    /* a stable byte's value, paired with how many stable bytes have
                              changed */
    DISCOVERY_COMBINATION, /* the stable bytes, all taken together */
    DISCOVERY_KINDS
};

/* In a message, two parts follow: the features, and the route. */
struct discovery {
    uint32_t kind;
    uint32_t frames; /* of the route */
};

struct feedback {
    struct position_mask watched;
    /* Those of its bytes that take few values in play, such as the room and what is carried. */
    size_t stable_count;
    struct stable_byte {
        uint32_t offset;
        uint8_t first_value;
    } stable[MAX_WATCHED];
    uint64_t last_combination;
    struct novelty known;
    struct buffer learnt; /* the features that this trial has added to `known` */
    size_t written;       /* of those bytes, in discoveries */
    uint32_t counts[DISCOVERY_KINDS];
    struct buffer discoveries;
    uint8_t passed[CPU_MEMORY_SIZE]; /* 0xFF for each way of a branch that this trial has taken */
};

/* Start it zeroed, and close it either way. */
bool feedback_open(struct feedback *feedback, const struct target_options *options,
                   struct error *error);
void feedback_close(struct feedback *feedback);

/* Forgets the last trial, so that this one depends on nothing but what it is told. */
void feedback_begin(struct feedback *feedback, struct message new_features,
                    struct executor *executor);

/* Each is for the end of a route. The first returns whether it made a discovery. */
bool feedback_observe_state(struct feedback *feedback, const struct buffer *route, uint64_t frames);
void feedback_observe_code(struct feedback *feedback, const struct buffer *route,
                           const struct executor *executor);

/* The same in two halves, for a caller whose route costs much to write. Each says if any is new.
 */
bool feedback_learn_values(struct feedback *feedback);
bool feedback_write_discovery(struct feedback *feedback, enum discovery_kind kind,
                              const struct buffer *route, uint64_t frames);

#endif
