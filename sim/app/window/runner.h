/*
 * The runner: the process that runs the game for the window, as protocol.h describes. The window
 * never waits for a long replay, and a game that corrupts memory crashes only its runner.
 *
 * Any frame is reached by replay, from the frame that it is at or else from a checkpoint. A replay
 * plays on a copy of the disk, and only a frame that is played for the first time can write a save.
 */
#ifndef SIM_APP_WINDOW_RUNNER_H
#define SIM_APP_WINDOW_RUNNER_H

#include "target/playback.h"

struct runner_job {
    const struct target_options *options;
    const struct input_plan *plan;
    const struct target_type *type; /* to show */
    bool is_compared;               /* with the host, which is then shown too */
    const char *saves;              /* as disk_open takes it, or "" if there is no such place */
    const char *origin;             /* as a recording names it */
};

/* Comes before the game is opened, so that an error there can be reported. */
void runner_begin(void);

/* Tells the window, and ends the process. */
_Noreturn void runner_fail(const struct error *error);

/* Until the window hangs up. */
void runner_serve(const struct runner_job *job);

#endif
