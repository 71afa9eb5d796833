/* The picture of each machine, with its name and the bar of its cycles. */
#ifndef SIM_APP_WINDOW_SCREENS_H
#define SIM_APP_WINDOW_SCREENS_H

#include "app/window/canvas.h"
#include "app/window/player.h"

struct screens_style {
    bool blends;
    bool fills;
};

/* Lays them out for `room`, and shrinks them if `area`, the part that is free, is too small. */
void screens_draw(struct player *player, struct screens_style style, struct canvas *canvas,
                  struct box room, struct box area);

/* What they take at a whole scale, with the canvas's size of letters. */
struct box screens_extent(struct player *player, const struct canvas *canvas, int scale);

#endif
