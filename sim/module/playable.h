/* Whether a C64 would play the newest raster list as the PC draws it. */
#ifndef SIM_MODULE_PLAYABLE_H
#define SIM_MODULE_PLAYABLE_H

#include <stddef.h>
#include <stdint.h>

/* Sets a fault if not. `vic` is as the list leaves it, and `end` is the place of its end mark. */
void playable_check(const uint8_t *vic, size_t end);

#endif
