/* Areas of a C64's picture. */
#ifndef SIM_ANALYSIS_CHECK_AREA_H
#define SIM_ANALYSIS_CHECK_AREA_H

#include "formats/picture.h"

#define VIC_X_IN_PICTURE 8 /* where the VIC-II's x of 0 is */

bool box_equals(struct box one, struct box other);

/* As much of it as lies in the model's picture. */
struct box box_clip(struct box box, enum model model);

/* Where a run of text cells is. */
struct box cells_box(enum model model, int32_t row, int32_t column, int32_t count);

/* How many pixels of each colour an area has. Those that the port owns are counted apart. */
struct histogram {
    int64_t counts[16];
    int64_t owned[16];
    int64_t owned_count;
};

struct histogram histogram_of(const struct picture *picture, struct box box);

/* The box around the pixels of a colour within another. Its width is 0 if there are none. */
struct box colour_bounds(const struct picture *picture, struct box within, int64_t colour);

/* How many pixels differ between two areas of one size, but for those that the port owns. */
int64_t areas_differ(const struct picture *one, struct box box, const struct picture *other,
                     struct box other_box);

#endif
