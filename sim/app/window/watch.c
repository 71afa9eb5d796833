#include "app/window/watch.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/process.h"

/* Milliseconds. Polling, unlike events, follows links and works on shared and network folders. */
enum {
    POLL_INTERVAL = 100,
    QUIET_TIME = 150
};

static void on_change(uv_fs_poll_t *file, int status, const uv_stat_t *before, const uv_stat_t *now)
{
    (void)before;
    (void)now;
    struct watch *const watch = file->data;
    if (status == 0) {
        watch->has_changed = true;
        watch->quiet_at = uv_now(file->loop) + QUIET_TIME;
    }
}

void watch_open(struct watch *watch, uv_loop_t *loop, const char *const *paths)
{
    size_t count = 0;
    while (paths[count] != NULL) {
        ++count;
    }
    *watch = (struct watch){.files = memory_new(count, sizeof *watch->files)};
    for (; *paths != NULL; ++paths) {
        uv_fs_poll_t *const file = &watch->files[watch->count++];
        uv_fs_poll_init(loop, file);
        file->data = watch;
        uv_fs_poll_start(file, on_change, *paths, POLL_INTERVAL);
    }
}

void watch_close(struct watch *watch)
{
    while (watch->count > 0) {
        loop_close_handle(&watch->files[--watch->count]);
    }
    free(watch->files);
    watch->files = NULL;
}

bool watch_take_change(struct watch *watch)
{
    const bool is_ready = watch->has_changed && uv_now(watch->files->loop) >= watch->quiet_at;
    watch->has_changed = watch->has_changed && !is_ready;
    return is_ready;
}
