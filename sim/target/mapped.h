/* Makes snapshots from dumps of a program's memory, by a map of where it keeps what. */
#ifndef SIM_TARGET_MAPPED_H
#define SIM_TARGET_MAPPED_H

#include "subject/map.h"
#include "target/target.h"

/* What a program draws, in the pieces that a report names. */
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

extern const struct region_layout {
    const char *name;
    uint16_t offset; /* in the VIC's bank of a twin64 build, or 0 */
    uint16_t size;
} region_layouts[REGION_COUNT];

static inline bool region_has_rows(size_t region)
{
    return region <= REGION_COLOURS;
}

/* As much of each region as one dump has. */
struct drawing {
    bool has_twin64_layout; /* otherwise its screen is whichever one is shown */
    const uint8_t *starts[REGION_COUNT];
    struct shape parts[REGION_COUNT]; /* from each region's start */
};

/* Neighbours in the map and in memory, which are read again only when their bytes change. */
struct variable_group {
    uint32_t first; /* in the map */
    uint32_t count;
    struct extent extent; /* that they lie in */
    bool is_read;
    uint8_t bytes[32]; /* that the extent then held, if they fit */
};

struct mapped {
    const struct foreign *foreign;
    struct map map;
    struct column *columns; /* one for each of the map's variables */
    int64_t *values;
    struct snapshot snapshot;

    /* What a dump of the latest shape has. */
    struct shape shape;
    bool lacks_chips;
    struct variable_group *groups; /* of the variables that it has */
    size_t group_count;
    size_t unread; /* bytes that are neither a variable nor drawn */
    struct drawing drawing;
};

/* Gives the target the map's schema. Close it whatever this returns. */
bool mapped_open(struct mapped *mapped, struct target *target, const struct target_options *options,
                 struct error *error);
void mapped_close(struct mapped *mapped);

/* Fills the snapshot, which points into the dump. False if the dump covers nothing. */
bool mapped_read(struct mapped *mapped, const struct dump *dump);

#endif
