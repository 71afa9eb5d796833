/*
 * The host and the built-in machine in step, compared after every frame as `diff` compares them,
 * but made to start again many times a second.
 */
#ifndef SIM_SEARCH_TWINS_H
#define SIM_SEARCH_TWINS_H

#include "compare/difference.h"
#include "target/builtin.h"
#include "target/exchange.h"
#include "target/playback.h"

enum failure_kind {
    FAILURE_NONE,
    FAILURE_DIVERGENCE,
    FAILURE_HOST,
    FAILURE_6502,
    FAILURE_BUDGET,
    FAILURE_TROUBLE /* twin64's own, and no finding */
};

struct failure {
    enum failure_kind kind;
    uint32_t cycles; /* of a frame over budget */
    uint64_t frame;
    struct error cause; /* of a divergence, the message is the first difference's name */
};

/* Whether two are alike but for their numbers. */
bool failure_is_like(const struct failure *one, const struct failure *other);

/* A moment that the machine can go back to. */
struct twins_mark {
    struct builtin_saved machine;
    struct disk disk;
};

struct twins {
    const struct target_options *options;
    uint32_t budget;       /* cycles that a frame may take; 0 for any */
    uint64_t frames_left;  /* playing stops when they run out */
    uint64_t cycles;       /* of all the frames played */
    uint32_t worst;        /* frame, since the caller cleared it */
    bool has_used_storage; /* likewise */
    struct failure failure;

    struct playback playback;
    struct builtin *builtin;
    struct disk disk; /* the machine's */
    struct failure failure_at_power_on;
    struct twins_mark power_on;
    struct twins_mark mark;
};

struct twins *twins_new(const struct target_options *options, struct error *error);
void twins_free(struct twins *twins); /* it may be NULL */

/*
 * These three return false at a failure, which is then in `failure`. From a start until a stop, no
 * other host may be open on the game.
 */
bool twins_start(struct twins *twins);
bool twins_play(struct twins *twins, const struct script *script);
/* Goes back to the mark, to which the host plays `route` from power-on, alone. */
bool twins_rewind(struct twins *twins, const struct script *route);

static inline bool twins_await_storage(const struct twins *twins)
{
    return exchange_awaits_storage(&twins->builtin->program,
                                   twins->builtin->machine.cpu.state.memory);
}

void twins_mark(struct twins *twins);
void twins_stop(struct twins *twins);

#endif
