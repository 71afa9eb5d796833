/* Where two pictures of one size differ, by the cells of the C64's text grid. */
#ifndef SIM_ANALYSIS_COMPARE_CELLS_H
#define SIM_ANALYSIS_COMPARE_CELLS_H

#include "formats/picture.h"

struct differing_cells {
    size_t count;
    struct box bounds; /* of them all */
    struct box *edges; /* the outline of each patch, as lines with no width or no height */
    size_t edge_count;
    size_t capacity;
};

/* The caller frees the edges. */
struct differing_cells differing_cells_find(const struct picture *one, const struct picture *other);

#endif
