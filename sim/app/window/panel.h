/* The panel of live state: every field, hidden ones too, and every derived value. */
#ifndef SIM_APP_WINDOW_PANEL_H
#define SIM_APP_WINDOW_PANEL_H

#include "app/window/overlay.h"
#include "app/window/protocol.h"

#define PANEL_COLUMNS 24
#define PANEL_MAX_ROWS 1000000 /* more than any game's state takes */

/*
 * Draws it down the overlay's right side, with `scroll` rows passed over, which it brings within
 * range. What differs from `before`, which may be NULL, stands out.
 */
void panel_draw(struct overlay *overlay, const struct description *game,
                const struct rendered_frame *rendered, const struct rendered_frame *before,
                int *scroll);

/* How many rows it shows at once. */
static inline int panel_page(const struct overlay *overlay)
{
    return overlay->rows - 2;
}

#endif
