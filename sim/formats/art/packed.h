/* Binary files as arrays, and arrays for <twin64/unpack.h>. */
#ifndef SIM_FORMATS_ART_PACKED_H
#define SIM_FORMATS_ART_PACKED_H

#include "formats/art/art.h"

/* Adds NAME_packed for each array of bytes. */
void art_add_packed_arrays(struct art *art);

/* Any file, as one unnamed array, or as the array `packed` and the constant SIZE. */
bool art_read_binary(const char *path, bool packs, struct art *art, struct error *error);

#endif
