/* The panel that tells of a divergence or a fault: what differs, and the source lines behind it. */
#ifndef SIM_APP_WINDOW_FINDING_H
#define SIM_APP_WINDOW_FINDING_H

#include "app/window/canvas.h"
#include "app/window/controls.h"

/* Takes its room off the bottom of the area. */
void finding_draw(struct player *player, const struct user_controls *controls,
                  struct canvas *canvas, struct box *area);

/* "rooms: host and 6502 diverge at frame 9, in x", with the blame if it has come. Returns false. */
bool finding_explain(const struct player *player, struct error *error);

#endif
