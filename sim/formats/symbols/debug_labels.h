/* The labels of debug files that are not read line by line. `file` has only been peeked at. */
#ifndef SIM_FORMATS_SYMBOLS_DEBUG_LABELS_H
#define SIM_FORMATS_SYMBOLS_DEBUG_LABELS_H

#include "formats/symbols/labels.h"

/* ld65's --dbgfile, and Oscar64's .dbj. */
bool labels_from_ld65_debug(struct labels *labels, struct lines *file, struct error *error);
bool labels_from_oscar64_debug(struct labels *labels, struct lines *file, struct error *error);

#endif
