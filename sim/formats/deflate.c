#include "formats/deflate.h"

#define ZLIB_CONST
#include <zlib.h>

void deflate_append(struct buffer *packed, const uint8_t *bytes, size_t size)
{
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)size};
    deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, -MAX_WBITS, MAX_MEM_LEVEL,
                 Z_DEFAULT_STRATEGY);
    stream.avail_out = (uInt)deflateBound(&stream, (uLong)size);
    packed->bytes =
        memory_grow(packed->bytes, &packed->capacity, packed->size + stream.avail_out, 1);
    stream.next_out = packed->bytes + packed->size;
    deflate(&stream, Z_FINISH);
    packed->size += stream.total_out;
    deflateEnd(&stream);
}

size_t deflate_unpack(uint8_t *bytes, size_t room, const uint8_t *packed, size_t packed_size)
{
    z_stream stream = {.next_in = packed, .avail_in = (uInt)packed_size, .avail_out = (uInt)room};
    stream.next_out = bytes;
    inflateInit2(&stream, -MAX_WBITS);
    const bool ok = inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    return ok ? stream.total_out : 0;
}
