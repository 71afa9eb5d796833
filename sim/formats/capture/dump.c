#include "formats/capture/dump.h"

#include <stdlib.h>

void shape_add(struct shape *shape, uint32_t first, uint32_t end)
{
    if (shape->count > 0 && shape->extents[shape->count - 1].end == first) {
        shape->extents[shape->count - 1].end = end;
        return;
    }
    shape->extents =
        memory_grow(shape->extents, &shape->capacity, shape->count + 1, sizeof *shape->extents);
    shape->extents[shape->count++] = (struct extent){first, end};
}

size_t shape_size(const struct shape *shape)
{
    size_t size = 0;
    for (size_t at = 0; at < shape->count; ++at) {
        size += shape->extents[at].end - shape->extents[at].first;
    }
    return size;
}

void shape_copy(struct shape *shape, const struct shape *from)
{
    shape->count = 0;
    for (size_t at = 0; at < from->count; ++at) {
        shape_add(shape, from->extents[at].first, from->extents[at].end);
    }
}

struct dump *dump_new(void)
{
    return memory_new(1, sizeof(struct dump));
}

void dump_free(struct dump *dump)
{
    if (dump != NULL) {
        free(dump->shape.extents);
        free(dump);
    }
}

void dump_clear(struct dump *dump)
{
    for (size_t at = 0; at < dump->shape.count; ++at) {
        const struct extent extent = dump->shape.extents[at];
        memset(dump->has + extent.first, false, extent.end - extent.first);
    }
    dump->shape.count = 0;
    dump->lacks_chips = false;
}

void dump_put(struct dump *dump, uint32_t address, const uint8_t *bytes, size_t size)
{
    if (memchr(dump->has + address, false, size) != NULL) {
        shape_add(&dump->shape, address, address + (uint32_t)size);
        memset(dump->has + address, true, size);
    }
    memcpy(dump->memory + address, bytes, size);
}
