/* Where two snapshots or two pictures differ: docs/sameness.md says what counts. */
#ifndef SIM_ANALYSIS_COMPARE_DIFFERENCE_H
#define SIM_ANALYSIS_COMPARE_DIFFERENCE_H

#include "analysis/compare/scope.h"
#include "target/target.h"

enum part {
    PART_STATE,
    PART_BANK, /* the screens, the character set and the sprite shapes */
    PART_COLOUR,
    PART_VIC,
    PART_SID,
    PART_RASTER,
    PART_MACHINE, /* any other part of a machine */
    PART_PIXELS,
    PART_INPUT /* that a trace recorded */
};

struct difference {
    enum part part;
    char name[FIELD_NAME_SIZE]; /* "x", "screen row 3 col 5", "VIC $D020" */
    /* Of the first byte that differs, within the part: the state's image, the bank, the chip. */
    uint32_t offset;
    uint32_t array;        /* the same for all elements of one field, or all cells of one screen */
    uint16_t address;      /* that a map gives for it; otherwise 0 */
    uint16_t addresses[2]; /* in each side that is a foreign program */
    uint16_t pointers[2];  /* likewise, of the sprite pointers that chose it, if those differ */
    bool is_widened;       /* as in struct column */
    int64_t values[2];
    bool has_before;
    int64_t before; /* on the frame before, when both sides agreed */
};

/* The bits of each VIC-II register that hold what a program wrote. */
extern const uint8_t vic_bits[VIC_REGISTER_COUNT];

#define DIFFERENCES_KEPT 12

/* Start it zeroed. */
struct differences {
    size_t count;      /* all that there are; the first few are kept */
    uint64_t distance; /* the sum of their sizes */
    bool is_unnamed;   /* set it to have them counted, and none kept */
    struct difference kept[DIFFERENCES_KEPT];
};

/* Returns the new difference, or NULL if it is only counted. */
struct difference *differences_add(struct differences *found, enum part part, uint32_t offset,
                                   int64_t ours, int64_t theirs, const char *format, ...)
    PRINTF_LIKE(6, 7);

static inline size_t differences_kept(const struct differences *found)
{
    return found->count < DIFFERENCES_KEPT ? found->count : DIFFERENCES_KEPT;
}

/* Each adds what it finds, and is fast when there is nothing. `ours` is the host's. */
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

void compare_machines(const struct machine_view *ours, const struct machine_view *theirs,
                      struct differences *found);
void machines_add_scope(struct scope *scope);

/* Two of a game's own builds: the state and, if `has_display`, all that it has drawn. */
void compare_snapshots(const struct layout *state, bool has_display, const struct snapshot *ours,
                       const struct snapshot *theirs, struct differences *found);
void snapshots_add_scope(bool has_display, const struct snapshot *ours, struct scope *scope);

#endif
