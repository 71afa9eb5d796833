/* A replay on the built-in machine that notes where in the game's source things happen. */
#ifndef SIM_BLAME_WITNESS_H
#define SIM_BLAME_WITNESS_H

#include "compare/difference.h"
#include "program/sources.h"
#include "target/builtin.h"
#include "trace/input.h"

struct sighting {
    bool has_happened;
    uint64_t frame;
    uint16_t pc;
    /* These three are known only in a frame that was followed closely, and are otherwise 0. */
    uint16_t game_pc; /* the game's own last instruction on the way there */
    uint16_t callee;  /* where that instruction went, if `pc` is not the game's */
    uint16_t helper;  /* in the game's function that has just returned to the same line */
};

struct testimony {
    struct sighting writes[DIFFERENCES_KEPT]; /* the last, for each difference asked about */
    struct sighting fault;
    struct error fault_text;
    struct differences found; /* at the end of the last frame, unless a fault halted it */
};

struct question {
    const struct target_options *options;
    const struct input_plan *plan;
    const struct sources *sources;
    const struct differences *about;
    uint64_t last_frame;
    /* That frame's input if the host fails in it, and so must not play it again; else NULL. */
    const struct game_input *fatal_input;
    uint64_t close_frame; /* the one to follow instruction by instruction */
};

/* False if the replay could not be made. */
bool witness_ask(const struct question *question, struct testimony *testimony);

#endif
