#include "formats/art/packed.h"

#include <stdlib.h>

#include <twin64/unpack.h>

#include "base/file.h"
#include "formats/deflate.h"

#define MAX_BINARY_SIZE 49152 /* no array on a C64 can take more */

static void add_packed(struct art *art, const char *name, const uint8_t *bytes, size_t size)
{
    struct buffer stream = {0};
    struct buffer packed = {0};
    deflate_append(&stream, bytes, size);
    buffer_append_number(&packed, (uint32_t)(UNPACK_HEAD_SIZE + stream.size), 2);
    buffer_append_number(&packed, (uint32_t)size, 2);
    buffer_append(&packed, stream.bytes, stream.size);
    art_add_bytes(art, name, packed.bytes, packed.size);
    free(packed.bytes);
    free(stream.bytes);
}

void art_add_packed_arrays(struct art *art)
{
    const size_t count = art->array_count;
    for (size_t at = 0; at < count; ++at) {
        const struct art_array array = art->arrays[at];
        if (array.is_wide || array.count > MAX_BINARY_SIZE) {
            continue;
        }
        uint8_t *const bytes = memory_new(array.count, 1);
        for (size_t index = 0; index < array.count; ++index) {
            bytes[index] = (uint8_t)array.values[index];
        }
        char *const name = memory_printf("%s_packed", array.name);
        add_packed(art, name, bytes, array.count);
        free(name);
        free(bytes);
    }
}

bool art_read_binary(const char *path, bool packs, struct art *art, struct error *error)
{
    struct buffer contents;
    if (!file_read(path, MAX_BINARY_SIZE, &contents, error)) {
        return false;
    }
    if (packs) {
        add_packed(art, "packed", contents.bytes, contents.size);
        art_add_constant(art, "SIZE", (long)contents.size);
    } else {
        art_add_bytes(art, "", contents.bytes, contents.size);
    }
    free(contents.bytes);
    return contents.size > 0 || FAIL(error, STATUS_BAD_INPUT, "%s is empty", path);
}
