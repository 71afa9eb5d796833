/* Holds a dump against the host's current frame, wherever a map says that they are to agree. */
#ifndef SIM_CAPTURE_MATCHER_H
#define SIM_CAPTURE_MATCHER_H

#include "capture/follower.h"
#include "capture/map.h"

/* What a game draws, in the pieces that a report names. */
enum region {
    REGION_SCREEN,
    REGION_SCREEN2,
    REGION_COLOURS,
    REGION_CHARACTERS,
    REGION_SHAPES,
    REGION_VIC,
    REGION_SID,
    REGION_COUNT
};

struct matcher {
    const struct map *map;
    const struct capture_request *request;

    /* What a dump of the current shape has. */
    struct shape shape;
    bool lacks_chips;
    const struct variable **variables;
    size_t variable_count;
    int32_t addresses[REGION_COUNT];
    struct shape parts[REGION_COUNT]; /* from each region's start */
    bool has_drawing;

    /* Over all dumps. */
    struct extent seen[REGION_COUNT];
    uint64_t counts[REGION_COUNT]; /* of frames on which each was compared */
    size_t most_unread;            /* bytes of one dump */

    /* The host's machine, with what the dump has of it laid on top. */
    struct c64_view view;
    uint8_t bank[BANK_SIZE];
    uint8_t colour[SCREEN_CELLS];
    uint8_t vic[VIC_REGISTER_COUNT];
    uint8_t sid[SID_REGISTER_COUNT];
};

struct matcher *matcher_new(const struct map *map, const struct capture_request *request);
void matcher_free(struct matcher *matcher);

/* Call it for each dump, before the rest. Returns whether it has anything to compare. */
bool matcher_fit(struct matcher *matcher, const struct dump *dump);

/* Adds to the follower's differences. */
void matcher_compare(struct matcher *matcher, struct follower *follower, const struct dump *dump);

/* Its second half alone: what was drawn. */
void matcher_compare_drawing(struct matcher *matcher, const struct c64_view *ours,
                             const struct dump *dump, struct differences *found);

/* After the first divergence: the other side's screen, and whatever may explain it. */
void matcher_explain(const struct matcher *matcher, struct follower *follower,
                     const struct dump *dump);

/* Adds to the follower's lists of what was and was not compared. */
void matcher_tell(const struct matcher *matcher, struct follower *follower);

#endif
