/* Scripts, cut and joined by whole steps. */
#ifndef SIM_ANALYSIS_SOLVE_STEPS_H
#define SIM_ANALYSIS_SOLVE_STEPS_H

#include "target/input.h"

/* Appends the steps from `first` up to `end`. */
static inline void steps_append(struct script *script, const struct script *from, size_t first,
                                size_t end)
{
    for (size_t at = first; at < end; ++at) {
        script_append_step(script, &from->steps[at]);
    }
}

static inline void steps_exchange(struct script *one, struct script *other)
{
    const struct script kept = *one;
    *one = *other;
    *other = kept;
}

/* Ends the script at the frame that the stream last gave, or with that frame's `type` step. */
static inline void steps_cut(struct script *script, const struct input_stream *stream)
{
    uint64_t frames = 0;
    for (size_t at = 0; at < stream->next_step; ++at) {
        frames += script->steps[at].frames;
    }
    script_truncate(script, frames - stream->step.frames);
}

#endif
