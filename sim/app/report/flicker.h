/* How a run treated each of a 2600 game's multiplexed objects. */
#ifndef SIM_APP_REPORT_FLICKER_H
#define SIM_APP_REPORT_FLICKER_H

#include <stdio.h>

#include <cJSON.h>

#include <twin64/vcs.h>

/* In frames. A gap is a run of them on which the object was in the picture, and was not drawn. */
struct object_tally {
    uint64_t visible;
    uint64_t drawn;
    uint64_t gap; /* so far */
    uint64_t longest_gap;
};

/* Start it zeroed. */
struct flicker {
    struct object_tally objects[VCS_OBJECTS];
};

/* Takes one frame, as any target's state image. */
void flicker_count(struct flicker *flicker, const uint8_t *state);

/* Both leave out an object that was never in the picture. */
void flicker_print(const struct flicker *flicker, FILE *file);
cJSON *flicker_to_json(const struct flicker *flicker);

#endif
