/* The window on a player: what the user does goes in, and the picture, text and sound come out. */
#ifndef SIM_APP_WINDOW_VIEW_H
#define SIM_APP_WINDOW_VIEW_H

#include <signal.h>

#include "app/window/recorder.h"

struct view;

struct view *view_open(struct player *player, struct error *error);
void view_close(struct view *view);

/* Until the user quits, `quit_at` is reached, or a signal handler sets `must_end`. */
bool view_run(struct view *view, struct recorder *recorder, const volatile sig_atomic_t *must_end,
              struct error *error);

#endif
