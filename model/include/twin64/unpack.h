/*
 * Unpacks an array from a file that twin64_add_game has under PACKED, straight to its place.
 *
 *   unpack(c64_bitmap, title_bitmap_packed);
 *
 * It takes 50 to 300 cycles a byte, so it marks its frame as a load (see timing.h). On the PC, the
 * run stops if the bytes do not fit the array that `to` points into.
 */
#ifndef TWIN64_UNPACK_H
#define TWIN64_UNPACK_H

#include <stddef.h>
#include <stdint.h>

void unpack(uint8_t *to, const uint8_t *packed);

#ifndef __CC65__
void unpack_within(uint8_t *to, size_t room, const uint8_t *packed);
#define unpack(to, packed) unpack_within(to, __builtin_object_size(to, 1), packed)
#endif

/* A packed array starts with its own size and then the plain one's, in two bytes each. */
#define UNPACK_HEAD_SIZE 4

#endif
