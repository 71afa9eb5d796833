/* `twin64 play`, from start to end. Whatever ends it, the recording is kept. */
#ifndef SIM_APP_WINDOW_PLAY_H
#define SIM_APP_WINDOW_PLAY_H

#include "app/window/request.h"

/*
 * With no game, it begins in the launcher. It fails also if play ends at a fault or a divergence,
 * or if a save has failed. It frees the request.
 */
bool play_in_window(struct request *request, const struct window_options *options,
                    struct error *error);

#endif
