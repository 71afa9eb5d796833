/* Where two snapshots or two pictures differ: docs/sameness.md says what counts. */
#ifndef SIM_COMPARE_DIFFERENCE_H
#define SIM_COMPARE_DIFFERENCE_H

#include "target/target.h"

enum part {
    PART_STATE,
    PART_BANK, /* the screens, the character set and the sprite shapes */
    PART_COLOUR,
    PART_VIC,
    PART_SID,
    PART_RASTER,
    PART_MACHINE, /* something of a machine that is not a C64 */
    PART_PIXELS
};

struct difference {
    enum part part;
    char name[FIELD_NAME_SIZE]; /* "x", "screen row 3 col 5", "VIC $D020" */
    /* Of the first byte that differs, within the part: the state's image, the bank, the chip. */
    uint32_t offset;
    int64_t values[2];
    bool has_before;
    int64_t before; /* on the frame before, when both sides agreed */
};

#define DIFFERENCES_KEPT 12

/* Start it zeroed. */
struct differences {
    size_t count; /* all that there are; the first few are kept */
    struct difference kept[DIFFERENCES_KEPT];
};

void differences_add(struct differences *found, enum part part, uint32_t offset, int64_t ours,
                     int64_t theirs, const char *format, ...) PRINTF_LIKE(6, 7);

static inline size_t differences_kept(const struct differences *found)
{
    return found->count < DIFFERENCES_KEPT ? found->count : DIFFERENCES_KEPT;
}

/* Each adds what it finds, and is quick when there is nothing. `ours` is the host's. */
void compare_states(const struct layout *layout, const uint8_t *ours, const uint8_t *theirs,
                    struct differences *found);
void compare_c64s(const struct c64_view *ours, const struct c64_view *theirs,
                  struct differences *found);
void compare_rasters(const struct raster_lists *ours, const struct raster_lists *theirs,
                     struct differences *found);
void compare_vcses(const struct vcs_view *ours, const struct vcs_view *theirs,
                   struct differences *found);
void compare_pictures(const struct picture *ours, const struct picture *theirs,
                      struct differences *found);

/* The state and, if the targets were opened to draw, the machine. */
void compare_snapshots(const struct game *game, bool draws, const struct snapshot *ours,
                       const struct snapshot *theirs, struct differences *found);

#endif
