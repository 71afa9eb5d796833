/* How two runs diverge on one frame, as plain data. Only app/report puts it into words. */
#ifndef SIM_ANALYSIS_COMPARE_DIVERGENCE_H
#define SIM_ANALYSIS_COMPARE_DIVERGENCE_H

#include "analysis/compare/difference.h"

enum divergence_kind {
    DIVERGENCE_NONE,
    DIVERGENCE_VALUES, /* `differences` */
    DIVERGENCE_FAULT,  /* `target` and `fault` */
    DIVERGENCE_BUDGET, /* `cycles` and `budget` */
    DIVERGENCE_PIXELS, /* `pixels`, of which the first is also in `differences` */
    DIVERGENCE_LATE,   /* `cycles` */
    DIVERGENCE_TYPING  /* two traces have other `texts` in the column of the first difference */
};

/* The pixels of one scan that are neither those of the frame that it shows nor the last one's. */
struct wrong_pixels {
    uint64_t frame;
    uint32_t scan; /* of those that show that frame, from 0 */
    uint32_t count;
    uint16_t x; /* the first that the beam drew */
    uint16_t y;
    uint16_t line;
    uint8_t colours[3]; /* the host's, the C64's, and the host's of the frame before */
};

struct divergence {
    enum divergence_kind kind;
    uint64_t frame; /* 0 is the state after game_init */
    bool has_input;
    struct game_input input;
    struct differences differences;
    char target[16];
    uint8_t side; /* whose fault it is */
    bool is_hosts_fault;
    struct error fault;
    uint32_t cycles;
    uint32_t budget;
    struct wrong_pixels pixels;
    char texts[2][81];
    /* Of two builds: which of its interrupts' changes the first difference is, from 1; or 0. */
    uint32_t interrupt_change;
    uint16_t writers[2]; /* of that change, or 0 */
};

/* The two sides agree, but the frame took too long. */
static inline bool divergence_is_of_time(const struct divergence *divergence)
{
    return divergence->kind == DIVERGENCE_BUDGET || divergence->kind == DIVERGENCE_LATE;
}

/* Of the second side's frames, other than loads. */
struct time_limits {
    uint32_t budget; /* cycles, or 0 */
    bool forbids_late;
};

/* Those under which a replay meets this divergence, and no earlier one. */
static inline struct time_limits divergence_limits(const struct divergence *divergence)
{
    return (struct time_limits){divergence->kind == DIVERGENCE_BUDGET ? divergence->budget : 0,
                                divergence->kind == DIVERGENCE_LATE};
}

/* As JSON reports spell it: "difference", "budget", or the fault's own name. */
const char *divergence_kind_name(const struct divergence *divergence);

/* Whether two are of one bug: the same field, or the same fault in the same routine. */
bool divergence_is_like(const struct divergence *one, const struct divergence *other);

#endif
