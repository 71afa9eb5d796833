/*
 * Compares with a side that has only some of the state or the display: a file, or another program
 * through its map. Columns are paired by name, and it counts the frames on which each was compared.
 */
#ifndef SIM_ANALYSIS_COMPARE_PARTIAL_H
#define SIM_ANALYSIS_COMPARE_PARTIAL_H

#include "analysis/compare/difference.h"
#include "analysis/compare/scope.h"
#include "target/mapped.h"

struct pairing {
    struct column ours;
    const struct column *theirs;
    int64_t value;   /* ours, on the frame last compared */
    uint64_t frames; /* on which it was */
};

/* Our display, with what their drawing has of it laid on top. */
struct overlay {
    struct c64_view view;
    uint8_t bank[BANK_SIZE];
    uint8_t colour[SCREEN_CELLS];
    uint8_t vic[VIC_REGISTER_COUNT];
    uint8_t sid[SID_REGISTER_COUNT];
    struct extent seen[REGION_COUNT];
    uint64_t frames[REGION_COUNT];
};

struct partial {
    struct schema schemas[2];
    struct pairing *pairings;
    size_t count;
    int64_t *derived; /* room for our game's derived values, if any is paired; otherwise NULL */
    struct overlay overlay;
};

struct partial *partial_new(const struct schema *ours, const struct schema *theirs);
void partial_free(struct partial *partial); /* it may be NULL */

void partial_compare(struct partial *partial, const struct snapshot *ours,
                     const struct snapshot *theirs, struct differences *found);

/* Lists the columns. `names` are the two sides', for a column that only one has. */
void partial_add_scope(const struct partial *partial, const char *const names[2],
                       struct scope *scope);

/* The same two for the display. */
void overlay_compare(struct overlay *overlay, const struct c64_view *ours,
                     const struct drawing *theirs, struct differences *found);
void overlay_add_scope(const struct overlay *overlay, struct scope *scope);

#endif
