/* The page that shows a picture of each bundled game. */
#ifndef SIM_APP_WINDOW_LAUNCHER_H
#define SIM_APP_WINDOW_LAUNCHER_H

#include "app/window/frontend.h"

/* Until the user sets the frontend's `next`, quits or, if there is one, goes back to the game. */
void launcher_run(struct frontend *frontend, bool has_game);

#endif
