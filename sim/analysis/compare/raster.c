/* The newest raster list: its writes, and the sprites that it shows. */
#include <stddef.h>
#include <string.h>

#include "analysis/compare/difference.h"
#include "hardware/video/listed.h"

struct lists {
    const struct raster_lists *ours;
    const struct raster_lists *theirs;
    struct differences *found;
};

/* `byte` lies in our list, and is compared with the same byte of theirs. */
static void compare_byte(const struct lists *lists, const uint8_t *byte, const char *format,
                         size_t number)
{
    const size_t offset = (size_t)(byte - (const uint8_t *)lists->ours);
    const uint8_t other = ((const uint8_t *)lists->theirs)[offset];
    if (*byte != other) {
        differences_add(lists->found, PART_RASTER, (uint32_t)offset, *byte, other, format, number);
    }
}

static void compare_writes(const struct lists *lists)
{
    const struct raster_lists *const ours = lists->ours;
    for (size_t nth = 0; nth < RASTER_LIST_SIZE; ++nth) {
        const size_t at = listed_first_write(ours) + nth;
        compare_byte(lists, &ours->line[at], "raster write %zu line", nth);
        if (ours->line[at] == RASTER_END || lists->theirs->line[at] == RASTER_END) {
            return;
        }
        compare_byte(lists, &ours->target[at], "raster write %zu register", nth);
        compare_byte(lists, &ours->value[at], "raster write %zu value", nth);
    }
}

/* Sprites are numbered in the order in which the game added them. */
static void compare_sprites(const struct lists *lists)
{
    const struct raster_lists *const ours = lists->ours;
    const size_t first = listed_first_sprite(ours);
    const size_t count = listed_sprite_count(ours);
    for (size_t nth = 0; nth < count; ++nth) {
        const size_t at = listed_sprite(ours, nth);
        compare_byte(lists, &ours->x_low[at], "multiplexed sprite %zu x", at - first);
        compare_byte(lists, &ours->x_high[at], "multiplexed sprite %zu x high", at - first);
        compare_byte(lists, &ours->y[at], "multiplexed sprite %zu y", at - first);
        compare_byte(lists, &ours->pointer[at], "multiplexed sprite %zu pointer", at - first);
        compare_byte(lists, &ours->colour[at], "multiplexed sprite %zu colour", at - first);
    }
    compare_byte(lists, &ours->sprite_count[first], "multiplexed sprites shown", 0);
    for (size_t nth = 0; nth < count; ++nth) {
        compare_byte(lists, &ours->shown[first + nth], "multiplexer's choice %zu", nth);
        if (nth >= SPRITE_COUNT) {
            compare_byte(lists, &ours->move_line[first + nth], "multiplexer's line %zu", nth);
        }
    }
}

void compare_rasters(const struct raster_lists *ours, const struct raster_lists *theirs,
                     struct differences *found)
{
    const struct lists lists = {ours, theirs, found};
    if (memcmp(ours, theirs, sizeof *ours) == 0) {
        return;
    }
    compare_byte(&lists, &ours->is_on, "raster list finished", 0);
    compare_byte(&lists, &ours->ready, "raster list in use", 0);
    if (ours->ready == theirs->ready) {
        compare_writes(&lists);
        compare_sprites(&lists);
    }
}
