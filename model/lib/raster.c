#include <twin64/raster.h>

#include <twin64/chips.h>
#include <twin64/game.h>
#include <twin64/port.h>
#include <twin64/static_locals.h>

#ifndef __CC65__
struct raster_lists raster; /* the C64's port has its own, aligned */
#endif

ZERO_PAGE(uint8_t raster_next; uint8_t raster_first_sprite; uint8_t raster_next_sprite;)

void raster_begin(void)
{
    raster_note(RASTER_BEGINS);
    raster_next = raster.ready ^ RASTER_LIST_SIZE;
    raster_first_sprite = RASTER_SPRITES_OF(raster_next);
    raster_next_sprite = raster_first_sprite;
    raster.sprite_count[raster_first_sprite] = RASTER_NO_SPRITES;
    (raster.move_line + SPRITE_COUNT)[raster_first_sprite] = RASTER_END;
}

void raster_end(void)
{
    raster_note(RASTER_ENDS);
    raster.line[raster_next] = RASTER_END;
    raster.ready ^= RASTER_LIST_SIZE;
    raster.is_on = 1;
    port_take_list();
}

/* In place, since the other list may still be playing. */
void raster_release_frame(void)
{
    uint8_t at;

    for (at = raster.ready; raster.line[at] != RASTER_END; ++at) {
        const uint8_t target = raster.target[at];

        if (target == VIC_BORDER || target == VIC_CONTROL_X || target == VIC_CONTROL_Y) {
            raster.target[at] = RASTER_NOWHERE;
        }
    }
}
