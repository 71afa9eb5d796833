/* Finds the frame that a dump shows, or at which a log starts, when the user has not said. */
#ifndef SIM_CAPTURE_PLACING_H
#define SIM_CAPTURE_PLACING_H

#include "capture/capture.h"
#include "capture/matcher.h"

struct placing {
    uint64_t frame;     /* the first of the best */
    struct buffer note; /* how it was found, for the caller to free */
    cJSON *matches;     /* as a finding has them, for the caller to take; or NULL */
};

/* The capture is at its first dump, before and after, and the matcher is fitted to that. */
bool placing_find(struct placing *placing, struct capture *capture, struct matcher *matcher,
                  struct error *error);

#endif
