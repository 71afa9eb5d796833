/* A profile as a picture: each frame's cycles, against the budget and the length of a scan. */
#ifndef SIM_APP_REPORT_CHART_H
#define SIM_APP_REPORT_CHART_H

#include "analysis/profile/profile.h"
#include "formats/picture.h"

/* `glyphs` are twin64's font. */
void chart_draw(struct picture *picture, const struct profile *profile, const char *name,
                enum model model, const uint8_t *glyphs);

#endif
