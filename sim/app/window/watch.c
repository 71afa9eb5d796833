#include "app/window/watch.h"

#include <stdlib.h>
#include <string.h>

#include <uv.h>
#include <zlib.h>

#include "base/file.h"

enum {
    POLL_INTERVAL = 10000000, /* nanoseconds */
    MAX_FILE_SIZE = 256 << 20
};

static uint64_t checksum_of(const char *path)
{
    struct buffer contents = {0};
    struct error unread;
    const uint64_t checksum =
        file_is_regular(path) && file_read(path, MAX_FILE_SIZE, &contents, &unread)
            ? (uint64_t)contents.size << 32 | crc32(0, contents.bytes, (uInt)contents.size)
            : UINT64_MAX;
    free(contents.bytes);
    return checksum;
}

void watch_add(struct watch *watch, const char *path, bool is_awaited)
{
    for (size_t at = 0; at < watch->count; ++at) {
        if (strcmp(watch->files[at].path, path) == 0) {
            return;
        }
    }
    const uint64_t stamp = file_stamp(path);
    watch->files =
        memory_grow(watch->files, &watch->capacity, watch->count + 1, sizeof *watch->files);
    watch->files[watch->count++] = (struct watched_file){
        memory_printf("%s", path), stamp, checksum_of(path), is_awaited && stamp != 0};
}

void watch_close(struct watch *watch)
{
    while (watch->count > 0) {
        free(watch->files[--watch->count].path);
    }
    free(watch->files);
    *watch = (struct watch){0};
}

/* Returns whether all are as they were at the last poll, and none is awaited. */
static bool poll_files(struct watch *watch)
{
    bool is_still = true;
    for (size_t at = 0; at < watch->count; ++at) {
        struct watched_file *const file = &watch->files[at];
        const uint64_t stamp = file_stamp(file->path);
        watch->is_written |= stamp != file->stamp;
        is_still &= stamp == file->stamp && (stamp != 0 || !file->is_awaited);
        file->stamp = stamp;
    }
    watch->last_poll = uv_hrtime();
    return is_still;
}

bool watch_take_change(struct watch *watch)
{
    if (uv_hrtime() - watch->last_poll < POLL_INTERVAL || !poll_files(watch) ||
        !watch->is_written) {
        return false;
    }
    bool has_changed = watch->is_retried;
    for (size_t at = 0; at < watch->count; ++at) {
        struct watched_file *const file = &watch->files[at];
        const uint64_t checksum = file->stamp != 0 ? checksum_of(file->path) : file->checksum;
        has_changed |= checksum != file->checksum;
        file->checksum = checksum;
    }
    watch->is_written = watch->is_retried = false;
    return has_changed;
}

bool watch_retry_if_written(struct watch *watch)
{
    poll_files(watch);
    watch->is_retried = watch->is_written;
    return watch->is_retried;
}
