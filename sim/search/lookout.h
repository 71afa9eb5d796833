/*
 * Notices when a run comes upon something that its campaign has not seen, and writes that down as
 * a discovery: the new facts, and the route that led to them.
 */
#ifndef SIM_SEARCH_LOOKOUT_H
#define SIM_SEARCH_LOOKOUT_H

#include "search/novelty.h"
#include "search/positions.h"
#include "search/twins.h"
#include "trace/route.h"

#define ROUTE_MAX_SIZE 16384 /* bytes */
#define ROUTE_MAX_FRAMES 60000
#define MAX_WATCHED 512 /* bytes of the state */

/* Each kind is kept on a shelf of its own, so that a flood of one cannot drown the others. */
enum discovery_kind {
    DISCOVERY_CODE,  /* a branch that went a new way, or a frame of a new cost */
    DISCOVERY_VALUE, /* in a small field */
    DISCOVERY_STAGE, /* a known value in a calm byte, now that more or fewer of them have changed */
    DISCOVERY_SCENE, /* the calm bytes, all taken together */
    DISCOVERY_KINDS
};

/* In a message, two parts follow: the facts, and the route. */
struct discovery {
    uint32_t kind;
    uint32_t frames; /* of the route */
};

struct lookout {
    struct position_mask watched;
    /* Those of its bytes that take few values in play, such as the room and what is carried. */
    size_t calm_count;
    struct calm_byte {
        uint32_t offset;
        uint8_t first_value;
    } calm[MAX_WATCHED];
    uint64_t last_scene;
    struct novelty known;
    struct buffer learnt; /* the facts that this trial has added to `known` */
    size_t written;       /* of those bytes, in discoveries */
    uint32_t counts[DISCOVERY_KINDS];
    struct buffer discoveries;
    uint8_t passed[CPU_MEMORY_SIZE]; /* 0xFF for each way of a branch that this trial has taken */
};

/* Start it zeroed, and close it either way. */
bool lookout_open(struct lookout *lookout, const struct target_options *options,
                  struct error *error);
void lookout_close(struct lookout *lookout);

/* Forgets the last trial, so that this one depends on nothing but what it is told. */
void lookout_begin(struct lookout *lookout, struct message new_facts, struct twins *twins);

/* Each is for the end of a route. The first returns whether it made a discovery. */
bool lookout_see_state(struct lookout *lookout, const struct buffer *route, uint64_t frames);
void lookout_see_code(struct lookout *lookout, const struct buffer *route,
                      const struct twins *twins);

/* The same in two halves, for a caller whose route costs much to write. Each says if there is news.
 */
bool lookout_learn_values(struct lookout *lookout);
bool lookout_write_discovery(struct lookout *lookout, enum discovery_kind kind,
                             const struct buffer *route, uint64_t frames);

#endif
