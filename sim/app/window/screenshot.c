#include "app/window/screenshot.h"

#include <inttypes.h>
#include <stdlib.h>

#include <uv.h>

/* Makes the file only if nothing is there, in one step. Returns libuv's code. */
static int claim(const char *path)
{
    uv_fs_t request;
    const int file =
        uv_fs_open(NULL, &request, path, UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL, 0666, NULL);
    uv_fs_req_cleanup(&request);
    if (file >= 0) {
        uv_fs_close(NULL, &request, file, NULL);
        uv_fs_req_cleanup(&request);
    }
    return file;
}

char *screenshot_save(const char *name, const struct rendered_frame *rendered, struct error *error)
{
    char *path = memory_printf("%s-%" PRIu64 ".png", name, rendered->frame);
    int result = 0;
    for (unsigned copy = 2; (result = claim(path)) == UV_EEXIST; ++copy) {
        free(path);
        path = memory_printf("%s-%" PRIu64 "-%u.png", name, rendered->frame, copy);
    }
    if (result < 0) {
        error_set(error, STATUS_BAD_INPUT, "cannot write %s: %s", path, uv_strerror(result));
    } else if (picture_write_png(&rendered->picture, path, error)) {
        return path;
    } else {
        remove(path);
    }
    free(path);
    return NULL;
}
