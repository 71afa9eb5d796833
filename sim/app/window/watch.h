/*
 * Notices when the contents of any of a few files have changed. It polls, which unlike events
 * follows links, and works on shared and network folders.
 */
#ifndef SIM_APP_WINDOW_WATCH_H
#define SIM_APP_WINDOW_WATCH_H

#include "base/memory.h"

/* Start it zeroed. */
struct watch {
    struct watched_file {
        char *path;
        uint64_t stamp;    /* by file_stamp, at the last poll */
        uint64_t checksum; /* of the contents, when a change was last taken */
        bool is_awaited;
    } * files;
    size_t count;
    size_t capacity;
    uint64_t last_poll; /* by uv_hrtime */
    bool is_written;    /* since the contents were last read */
    bool is_retried;
};

/* While an awaited file is gone, as it is for part of a build, no change is reported. */
void watch_add(struct watch *watch, const char *path, bool is_awaited);
void watch_close(struct watch *watch);

/* Call it often. True once for each change, when two polls in a row have seen the same files. */
bool watch_take_change(struct watch *watch);

/* Whether a file has been written or removed since. The last change will then be reported again. */
bool watch_retry_if_written(struct watch *watch);

#endif
