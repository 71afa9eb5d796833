/* A binary file, turned into C at build time: level1.bin gives `const uint8_t level1_bin[]`. */
#ifndef SIM_SDK_PACK_ASSET_H
#define SIM_SDK_PACK_ASSET_H

#include "base/error.h"

/* Writes `stem`.c and `stem`.h. The stem's own name is the array's. */
bool pack_asset(const char *path, const char *stem, struct error *error);

#endif
