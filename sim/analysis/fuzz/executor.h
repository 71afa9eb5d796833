/*
 * Runs the fuzzer's inputs through the comparer, on the host and the built-in machine. It starts
 * again many times a second, so it restores the machine from a saved state and never boots it
 * twice.
 */
#ifndef SIM_ANALYSIS_FUZZ_EXECUTOR_H
#define SIM_ANALYSIS_FUZZ_EXECUTOR_H

#include "analysis/compare/comparer.h"
#include "target/builtin/builtin.h"
#include "target/exchange.h"

struct checkpoint {
    struct builtin_saved machine;
    struct disk disk;
};

struct executor {
    struct target_options options;
    struct time_limits limits;
    uint64_t frames_left;  /* playing stops when they run out */
    uint64_t cycles;       /* of all the frames played */
    uint32_t worst;        /* frame but a load, since the caller cleared it */
    bool has_used_storage; /* likewise */

    struct comparer comparer; /* whose status and divergence say how a run failed */
    struct error trouble;     /* for COMPARER_TROUBLE */
    struct playback playback;
    struct builtin *builtin;
    struct disk disk;        /* the machine's */
    struct error init_fault; /* of the machine's game_init, if it has one */
    struct checkpoint power_on;
    struct checkpoint mark;
};

struct executor *executor_new(const struct target_options *options, enum model model,
                              struct error *error);
void executor_free(struct executor *executor); /* it may be NULL */

/* These three return false at a failure. From a start until a stop, no other host may be open. */
bool executor_start(struct executor *executor);
bool executor_play(struct executor *executor, const struct script *script);
/* Goes back to the mark, to which the host plays `route` from power-on, alone. */
bool executor_rewind(struct executor *executor, const struct script *route);

static inline bool executor_awaits_storage(const struct executor *executor)
{
    return exchange_awaits_storage(&executor->builtin->program,
                                   executor->builtin->machine.cpu.state.memory);
}

void executor_mark(struct executor *executor);
void executor_stop(struct executor *executor);

#endif
