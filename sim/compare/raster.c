/* The newest raster list, entry by entry. */
#include <stddef.h>
#include <string.h>

#include "compare/difference.h"

#define COLUMN(name)                               \
    {                                              \
#name, offsetof(struct raster_lists, name) \
    }

void compare_rasters(const struct raster_lists *ours, const struct raster_lists *theirs,
                     struct differences *found)
{
    static const struct {
        const char *name;
        size_t offset;
    } columns[] = {COLUMN(line),   COLUMN(target),  COLUMN(value), COLUMN(x),
                   COLUMN(x_high), COLUMN(pointer), COLUMN(colour)};
    if (memcmp(ours, theirs, sizeof *ours) == 0) {
        return;
    }
    if (ours->ready != theirs->ready) {
        differences_add(found, PART_RASTER, offsetof(struct raster_lists, ready), ours->ready,
                        theirs->ready, "raster list in use");
        return;
    }
    for (size_t entry = 0; entry < RASTER_LIST_SIZE; ++entry) {
        const size_t at = ours->ready + entry;
        const bool is_end = ours->line[at] == RASTER_END;
        const size_t used = is_end ? 1 : ours->target[at] < RASTER_SPRITE ? 3 : COUNT_OF(columns);
        for (size_t column = 0; column < used; ++column) {
            const size_t offset = columns[column].offset + at;
            const uint8_t one = ((const uint8_t *)ours)[offset];
            const uint8_t other = ((const uint8_t *)theirs)[offset];
            if (one != other) {
                differences_add(found, PART_RASTER, (uint32_t)offset, one, other,
                                "raster entry %zu %s", entry, columns[column].name);
            }
        }
        if (is_end) {
            return;
        }
    }
}
