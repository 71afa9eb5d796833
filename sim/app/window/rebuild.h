/*
 * Builds the game again when one of its art files is saved. The new module is then reloaded as
 * after any build.
 *
 * twin64_add_game leaves NAME.art beside the module. Its lines are CMake, the build folder, the
 * target, and then the files.
 */
#ifndef SIM_APP_WINDOW_REBUILD_H
#define SIM_APP_WINDOW_REBUILD_H

#include "app/window/watch.h"
#include "base/memory.h"
#include "base/process.h"

struct rebuild {
    uv_loop_t *loop;
    struct buffer text;
    const char **lines; /* in `text`, with NULL after the last */
    char *log_path;
    struct watch watch;
    struct process build;
};

/* A game with no such file, as an installed one is, is never built. */
void rebuild_open(struct rebuild *rebuild, uv_loop_t *loop, const char *module);
void rebuild_close(struct rebuild *rebuild);

/* False, once, for each build that fails. */
bool rebuild_update(struct rebuild *rebuild, struct error *error);

#endif
