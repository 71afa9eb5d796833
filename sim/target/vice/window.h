/* A VICE with its window and its monitor, for a person to step through one frame in. */
#ifndef SIM_TARGET_VICE_WINDOW_H
#define SIM_TARGET_VICE_WINDOW_H

#include "target/input.h"
#include "target/target.h"

/*
 * Opens it stopped at that frame's game_step, or for frame 0 at game_init, with the frame's input
 * in place and the labels loaded. Returns when the person has closed it.
 */
bool vice_window_show(const struct target_options *options, const struct input_plan *plan,
                      uint64_t frame, struct error *error);

#endif
