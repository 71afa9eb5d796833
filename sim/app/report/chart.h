/* A profile as a picture: each frame's cycles, against the budget and the length of a scan. */
#ifndef SIM_APP_REPORT_CHART_H
#define SIM_APP_REPORT_CHART_H

#include "analysis/profile/profile.h"
#include "formats/picture.h"

/* Between the marks of an axis that reaches so far: 1, 2 or 5 and some zeros. */
uint64_t chart_step(uint64_t highest);

/* `glyphs` are twin64's font. */
void chart_draw(struct picture *picture, const struct profile *profile, const char *name,
                enum model model, const uint8_t *glyphs);

#endif
