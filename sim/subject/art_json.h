/*
 * Pixel art as JSON.
 *
 * The file is an object of sets. A set has a "kind", which is "glyphs" (8 x 8) or "sprites"
 * (24 x 21), and "images": an object of names, each with its rows. A row has one character for each
 * pixel: '.' and '#' at full width, or '.', '1', '2' and '3' for multicolour at half the width.
 * A sprite's rows may stop short, to the right and at the bottom.
 *
 * The set "ships" of the file art.json gives `const uint8_t art_ships[]` and, for an image "scout",
 * its index ART_SHIPS_SCOUT. An image whose name starts with no letter gets no constant.
 */
#ifndef SIM_SUBJECT_ART_JSON_H
#define SIM_SUBJECT_ART_JSON_H

#include "formats/art/art.h"

/* Free `art` even after a failure. */
bool art_read_json(const char *path, struct art *art, struct error *error);

#endif
