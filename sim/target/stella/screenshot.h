/* Stella's screenshots, back in colour indices. */
#ifndef SIM_TARGET_STELLA_SCREENSHOT_H
#define SIM_TARGET_STELLA_SCREENSHOT_H

#include "formats/picture.h"

/* The stella.pal that they must be taken with: its colours are far apart, and each spells its
 * index. */
struct buffer screenshot_palette(void);

/* Crops it to the picture of vcs/tia.h. */
bool screenshot_read(const char *path, struct picture *picture, struct error *error);

#endif
