/* A command line of `twin64 play`, made into the options that a player takes. */
#ifndef SIM_APP_WINDOW_REQUEST_H
#define SIM_APP_WINDOW_REQUEST_H

#include "app/cli/play.h"
#include "app/window/options.h"

#define RUNNER_FLAG "--runner"

struct request {
    struct arguments arguments;
    struct play_options options; /* with no game if the words name none */
    const char *step;    /* for every runner, though only the first is given the script; or NULL */
    struct buffer owned; /* pointers to all that the options point to */
};

/* The arguments must outlast it. `folder` is as in window_options. */
struct request *request_new(const struct arguments *arguments, const char *folder);
void request_free(struct request *request); /* it may be NULL */

/* For a game that was chosen, or a file that was dropped: a script or data is for the same game. */
struct request *request_follow(const struct request *last, const char *path, const char *folder,
                               struct error *error);

#endif
