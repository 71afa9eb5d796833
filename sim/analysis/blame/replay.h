/* A replay on the built-in machine that notes where in the game's source things happen. */
#ifndef SIM_ANALYSIS_BLAME_REPLAY_H
#define SIM_ANALYSIS_BLAME_REPLAY_H

#include "analysis/blame/calling_rules.h"
#include "analysis/blame/causes.h"
#include "analysis/blame/merged_code.h"
#include "subject/sources.h"
#include "target/builtin/builtin.h"
#include "target/input.h"

struct event {
    bool has_happened;
    uint64_t frame;
    uint16_t pc;
    /* These are known only in the traced frame, and are otherwise 0. */
    uint16_t game_pc;      /* the game's own last instruction on the way there */
    uint16_t callee;       /* where that instruction went, if `pc` is not the game's */
    uint16_t helper;       /* in the game's function that has just returned to the same line */
    struct code_path path; /* to game_pc */
};

struct replay_result {
    struct event writes[DIFFERENCES_KEPT]; /* the last, for each difference that was watched */
    struct causes causes;                  /* in the traced frame */
    struct breaches breaches;
    struct event fault;
    struct error error;       /* of the fault */
    struct differences found; /* at the end of the last frame, unless a fault halted it */
};

struct replay {
    const struct target_options *options;
    const struct input_plan *plan;
    const struct labels *labels;
    const struct sources *sources;
    const struct differences *about; /* to watch */
    uint64_t last_frame;
    /* That frame's input if the host fails in it, and so must not play it again; else NULL. */
    const struct game_input *fatal_input;
    uint64_t last_clock;   /* of a write to note, or 0 for any */
    uint64_t traced_frame; /* the one to follow instruction by instruction */
};

/* False if the replay could not be made. */
bool replay_run(const struct replay *replay, struct replay_result *result);

#endif
