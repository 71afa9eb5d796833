/*
 * Pixel art as JSON, turned into C at build time.
 *
 * The file is an object of sets. A set has a "kind", which is "glyphs" (8 x 8) or "sprites"
 * (24 x 21), and "images": an object of names, each with its rows. A row has one character for each
 * pixel: '.' and '#' at full width, or '.', '1', '2' and '3' for multicolour at half the width.
 * A sprite's rows may stop short, to the right and at the bottom.
 *
 * The set "ships" of the file art.json gives `const uint8_t art_ships[]` and, for an image "scout",
 * its index ART_SHIPS_SCOUT. An image whose name starts with no letter gets no constant.
 */
#ifndef SIM_SDK_PACK_ART_H
#define SIM_SDK_PACK_ART_H

#include "base/error.h"

/* Writes `stem`.c and `stem`.h. */
bool pack_art(const char *json_path, const char *stem, struct error *error);

#endif
