/*
 * The newest raster list, read as the port's player reads it. A target that has crashed may hold
 * anything, so every place is kept within its array.
 */
#ifndef SIM_HARDWARE_VIDEO_LISTED_H
#define SIM_HARDWARE_VIDEO_LISTED_H

#include <stdbool.h>
#include <stddef.h>

#include <twin64/chips.h>
#include <twin64/raster.h>

static inline size_t listed_first_write(const struct raster_lists *list)
{
    return list->ready & RASTER_LIST_SIZE;
}

static inline size_t listed_first_sprite(const struct raster_lists *list)
{
    return RASTER_SPRITES_OF(listed_first_write(list));
}

static inline bool listed_has_sprites(const struct raster_lists *list)
{
    return list->is_on && list->sprite_count[listed_first_sprite(list)] <= RASTER_SPRITES;
}

static inline size_t listed_sprite_count(const struct raster_lists *list)
{
    return listed_has_sprites(list) ? list->sprite_count[listed_first_sprite(list)] : 0;
}

/* The place in x_low, y and the like of the nth sprite shown. */
static inline size_t listed_sprite(const struct raster_lists *list, size_t nth)
{
    return list->shown[listed_first_sprite(list) + nth] % sizeof list->y;
}

static inline uint8_t listed_move_line(const struct raster_lists *list, size_t nth)
{
    return nth < SPRITE_COUNT ? RASTER_TOP : list->move_line[listed_first_sprite(list) + nth];
}

/* What comes before the first sprite of a list that has sprites. */
static inline void listed_enable_sprites(const struct raster_lists *list, uint8_t *vic)
{
    const size_t count = listed_sprite_count(list);
    vic[VIC_SPRITE_ENABLE] = (uint8_t)((1U << count) - 1);
    vic[VIC_SPRITE_X_HIGH] = 0;
}

/* Puts the nth sprite shown in its hardware sprite's registers, and returns its pointer. */
static inline uint8_t listed_put_sprite(const struct raster_lists *list, size_t nth, uint8_t *vic)
{
    const size_t at = listed_sprite(list, nth);
    const size_t sprite = nth % SPRITE_COUNT;
    vic[VIC_SPRITE_X + 2 * sprite] = list->x_low[at];
    vic[VIC_SPRITE_Y + 2 * sprite] = list->y[at];
    vic[VIC_SPRITE_X_HIGH] =
        (uint8_t)((vic[VIC_SPRITE_X_HIGH] & ~(1U << sprite)) | (list->x_high[at] & 1U) << sprite);
    vic[VIC_SPRITE_COLOUR + sprite] = list->colour[at];
    return list->pointer[at];
}

#endif
