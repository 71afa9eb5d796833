/* The host's picture: from its memory, registers and raster list, through the machine's VIC-II. */
#ifndef SIM_HARDWARE_VIDEO_VIDEO_H
#define SIM_HARDWARE_VIDEO_VIDEO_H

#include <twin64/c64_view.h>

#include "formats/picture.h"

/*
 * The picture once the raster list has played over and over. Fails, as a target does for a game's
 * own fault, if the VIC-II is set to show memory that is not the game's.
 */
bool video_render(const struct c64_view *c64, enum model model, struct picture *picture,
                  struct error *error);

#endif
