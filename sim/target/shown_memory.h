/*
 * Only the renderer knows if the VIC-II shows memory that is not the game's, and it is too slow for
 * every frame. This picks the frames that are worth rendering for that.
 */
#ifndef SIM_TARGET_SHOWN_MEMORY_H
#define SIM_TARGET_SHOWN_MEMORY_H

#include <twin64/c64_view.h>

#include "hardware/video/listed.h"

enum {
    FIRST_SHOWN_Y = 30, /* of a sprite, while the border is closed */
    LAST_SHOWN_Y = 249
};

static inline bool selects_foreign_memory(const struct c64_view *c64, uint8_t reg, uint8_t value)
{
    const unsigned first = BANK_FIRST_OF(c64->has_bitmap);
    return reg == VIC_MEMORY && ((value >> 4U) * (unsigned)SCREEN_SIZE < first ||
                                 (value >> 1U & 7U) * (unsigned)CHARSET_SIZE < first);
}

static inline bool shows_foreign_shape(const struct c64_view *c64, uint8_t y, uint8_t pointer)
{
    return pointer * SHAPE_SIZE < BANK_FIRST_OF(c64->has_bitmap) && y >= FIRST_SHOWN_Y &&
           y <= LAST_SHOWN_Y;
}

static inline bool may_show_foreign_memory(const struct c64_view *c64)
{
    const uint8_t *const vic = c64->vic;
    const uint8_t *const pointers =
        c64->bank + (size_t)(vic[VIC_MEMORY] >> 4) * SCREEN_SIZE + SCREEN_SPRITE_POINTERS;
    bool may = selects_foreign_memory(c64, VIC_MEMORY, vic[VIC_MEMORY]);
    for (unsigned sprites = vic[VIC_SPRITE_ENABLE]; sprites != 0; sprites &= sprites - 1) {
        const int sprite = __builtin_ctz(sprites);
        may |= shows_foreign_shape(c64, vic[VIC_SPRITE_Y + 2 * sprite], pointers[sprite]);
    }
    const struct raster_lists *const lists = c64->raster;
    if (lists->is_on) {
        for (size_t at = lists->ready; lists->line[at] != RASTER_END; ++at) {
            may |= selects_foreign_memory(c64, lists->target[at], lists->value[at]);
        }
        for (size_t nth = 0; nth < listed_sprite_count(lists); ++nth) {
            const size_t sprite = listed_sprite(lists, nth);
            may |= shows_foreign_shape(c64, lists->y[sprite], lists->pointer[sprite]);
        }
    }
    return may;
}

#endif
