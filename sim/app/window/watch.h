/* Notices when any of a few files has changed and then been left alone for a moment. */
#ifndef SIM_APP_WINDOW_WATCH_H
#define SIM_APP_WINDOW_WATCH_H

#include <stdbool.h>

#include <uv.h>

struct watch {
    uv_fs_poll_t *files;
    size_t count;
    bool has_changed;
    uint64_t quiet_at; /* by the loop's clock */
};

/* `paths` ends with NULL. A file may be replaced, or be gone for a while, and its folder too. */
void watch_open(struct watch *watch, uv_loop_t *loop, const char *const *paths);
void watch_close(struct watch *watch);

/* True once for each change, or burst of changes. */
bool watch_take_change(struct watch *watch);

#endif
