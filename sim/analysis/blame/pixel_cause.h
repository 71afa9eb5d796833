/* Which of the 6502's writes made the beam draw a wrong pixel. */
#ifndef SIM_ANALYSIS_BLAME_PIXEL_CAUSE_H
#define SIM_ANALYSIS_BLAME_PIXEL_CAUSE_H

#include "analysis/compare/divergence.h"
#include "target/input.h"

struct pixel_cause {
    struct difference place; /* with the host's value, and the one that the beam found */
    uint64_t frame;          /* of the write */
    uint64_t clock;
    uint16_t line;    /* where the beam then was */
    bool is_too_late; /* the beam found the value before it; otherwise the write's own */
};

/* Replays the run on the built-in machine. False if no one write explains the pixel there. */
bool pixel_cause_find(const struct wrong_pixels *wrong, const struct target_options *options,
                      const struct input_plan *plan, struct pixel_cause *cause);

#endif
