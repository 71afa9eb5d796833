/* Raw DEFLATE, as cc65's inflatemem reads it. */
#ifndef SIM_FORMATS_DEFLATE_H
#define SIM_FORMATS_DEFLATE_H

#include "base/memory.h"

void deflate_append(struct buffer *packed, const uint8_t *bytes, size_t size);

/* Returns how many bytes it made, or 0 if the stream is damaged or needs more than `room`. */
size_t deflate_unpack(uint8_t *bytes, size_t room, const uint8_t *packed, size_t packed_size);

#endif
