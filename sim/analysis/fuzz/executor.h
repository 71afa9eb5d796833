/*
 * Runs the fuzzer's inputs through the comparer, on the host and the built-in machine, or on one
 * or two foreign programs. It starts
 * again many times a second, so it restores the machine from a saved state and never boots it
 * twice.
 */
#ifndef SIM_ANALYSIS_FUZZ_EXECUTOR_H
#define SIM_ANALYSIS_FUZZ_EXECUTOR_H

#include "analysis/compare/comparer.h"
#include "target/builtin/builtin.h"
#include "target/builtin/foreign.h"
#include "target/exchange.h"

struct checkpoint {
    struct builtin_saved machine;
    struct disk disk;
    struct foreign_saved programs[2];
    struct disk disks[2];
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
    struct builtin *builtin;             /* a game's own build; or NULL */
    struct builtin_foreign *programs[2]; /* by side: NULL for the host, and for none */
    struct builds *builds;               /* if there are two */
    struct cpu_coverage *coverage; /* of the first machine; NULL if that failed as it started */
    struct extent code;            /* that the coverage is looked at in */
    uint8_t failed_side;           /* whose `init_fault` it is */
    struct disk disk;              /* the machine's */
    struct error init_fault;       /* of the machine's game_init, if it has one */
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
    return executor->builtin != NULL &&
           exchange_awaits_storage(&executor->builtin->program,
                                   executor->builtin->machine.cpu.state.memory);
}

void executor_mark(struct executor *executor);
void executor_stop(struct executor *executor);

/* Whether a foreign program is over, so that no more can be played. */
static inline bool executor_has_ended(const struct executor *executor)
{
    return executor->programs[0] != NULL &&
           executor->programs[0]->target.asking.ending != ENDING_NONE;
}

/* programs.c, for executor.c. Begin is for after a restore, if the first side is no host. */
bool programs_open(struct executor *executor, const struct target_options *options,
                   struct error *error);
void programs_close(struct executor *executor);
void programs_save(const struct executor *executor, struct checkpoint *checkpoint);
void programs_restore(struct executor *executor, const struct checkpoint *checkpoint);
bool programs_begin(struct executor *executor);
uint64_t programs_clock(const struct executor *executor); /* of both together */

#endif
