/* The picture that the 2600 port's kernel makes of a frame: 192 scanlines, and the score below. */
#ifndef SIM_HARDWARE_VCS_TIA_H
#define SIM_HARDWARE_VCS_TIA_H

#include <twin64/vcs_view.h>

#include "formats/picture.h"

enum tia_picture {
    TIA_COLOURS = 128,       /* a pixel is a colour register's value, halved */
    TIA_FIRST_SCANLINE = 43, /* of the picture, from the end of vertical sync */
    TIA_HEIGHT = 205
};

/* Gives it the 2600's size and palette, and leaves the pixels alone. */
void tia_begin_picture(struct picture *picture);

/* From the host's view. */
void tia_render(const struct vcs_view *view, struct picture *picture);

#endif
