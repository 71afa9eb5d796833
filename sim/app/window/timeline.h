/* The timeline, with the input on it, and over it a line that says where the game is. */
#ifndef SIM_APP_WINDOW_TIMELINE_H
#define SIM_APP_WINDOW_TIMELINE_H

#include "app/window/canvas.h"
#include "app/window/player.h"

int timeline_height(const struct canvas *canvas, const struct player *player);

/* `mode` begins the line. `typed` is the number so far of a frame to go to, or NULL. */
void timeline_draw(const struct player *player, const char *mode, const char *typed,
                   struct canvas *canvas, struct box area);

/* `track` is the box of its button. */
uint64_t timeline_frame_at(const struct player *player, struct box track, int x);

#endif
