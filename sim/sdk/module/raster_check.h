/* Checks that a C64 would show the newest raster list just as the PC draws it. */
#ifndef SIM_SDK_MODULE_RASTER_CHECK_H
#define SIM_SDK_MODULE_RASTER_CHECK_H

#include <stddef.h>
#include <stdint.h>

/* Sets a fault if not. `vic` is as the list leaves it, and `end` is the index of its end mark. */
void raster_check(const uint8_t *vic, size_t end);

#endif
