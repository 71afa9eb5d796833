/* `twin64 play`, from start to end. Whatever ends it, the recording is kept. */
#ifndef SIM_APP_WINDOW_PLAY_H
#define SIM_APP_WINDOW_PLAY_H

#include "app/window/options.h"
#include "base/error.h"

/* Fails also if play ends with the game stopped at a fault, or if a save has failed. */
bool play_in_window(const struct play_options *options, struct error *error);

#endif
