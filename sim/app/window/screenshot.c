#include "app/window/screenshot.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/file.h"

char *screenshot_save(const char *name, const struct rendered_frame *rendered, struct error *error)
{
    char *const stem = memory_printf("%s-%" PRIu64, name, rendered->frame);
    char *const path = file_reserve(stem, ".png", NULL, error);
    free(stem);
    if (path == NULL || picture_write_png(&rendered->picture, path, error)) {
        return path;
    }
    remove(path);
    free(path);
    return NULL;
}
