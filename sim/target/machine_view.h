/* Where in a foreign program's memory the VIC-II finds what it shows. */
#ifndef SIM_TARGET_MACHINE_VIEW_H
#define SIM_TARGET_MACHINE_VIEW_H

#include "target/target.h"

static inline uint32_t view_bank(const struct machine_view *view)
{
    return (~view->cias[1][0] & 3U) * BANK_SIZE;
}

static inline uint32_t view_screen(const struct machine_view *view)
{
    return view_bank(view) + view->vic[VIC_MEMORY] / 16U * SCREEN_SIZE;
}

static inline bool view_has_bitmap(const struct machine_view *view)
{
    return view->vic[VIC_CONTROL_Y] & 0x20;
}

/* The bitmap or the character set. */
static inline struct extent view_graphics(const struct machine_view *view)
{
    const bool is_bitmap = view_has_bitmap(view);
    const uint32_t first =
        view_bank(view) + (view->vic[VIC_MEMORY] & (is_bitmap ? 8U : 14U)) * 1024;
    return (struct extent){first, first + (is_bitmap ? BITMAP_SIZE : CHARSET_SIZE)};
}

static inline uint32_t view_sprite_pointer(const struct machine_view *view, uint32_t sprite)
{
    return view_screen(view) + SCREEN_SPRITE_POINTERS + sprite;
}

static inline uint32_t view_sprite_shape(const struct machine_view *view, uint32_t sprite)
{
    return view_bank(view) + view->ram[view_sprite_pointer(view, sprite)] * (uint32_t)SHAPE_SIZE;
}

#endif
