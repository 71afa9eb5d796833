#include "subject/foreign.h"

#include <stdlib.h>

#include <twin64/chips.h>

#include "base/file.h"
#include "subject/program.h"

/* A file that only happens to lie there may be anything, and is an error once a label is needed. */
static void read_labels_beside(struct labels *labels, const char *prg_path)
{
    static const char *const extensions[] = {".lbl", ".vs", ".sym", ".labels", ".dbg", ".dbj"};
    struct error first = {.status = STATUS_OK};
    for (size_t at = 0; labels->path == NULL && at < COUNT_OF(extensions); ++at) {
        char *const path = path_with_extension(prg_path, extensions[at]);
        struct error later;
        if (file_exists(path)) {
            labels_read(labels, path, first.status == STATUS_OK ? &first : &later);
        }
        free(path);
    }
    if (labels->path == NULL && first.status != STATUS_OK) {
        labels->unreadable = memory_printf("%s", first.message);
    }
}

bool foreign_open(struct foreign *foreign, const char *labels_path, const char *map_path,
                  const char *prg_path, struct error *error)
{
    *foreign =
        (struct foreign){.map.path = map_path, .last_row = SCREEN_ROWS - 1, .joystick_port = 2};
    if (labels_path == NULL) {
        read_labels_beside(&foreign->labels, prg_path);
    }
    return (labels_path == NULL || labels_read(&foreign->labels, labels_path, error)) &&
           (map_path == NULL || (foreign->map.root = json_read(map_path, error)) != NULL);
}

void foreign_close(struct foreign *foreign)
{
    labels_free(&foreign->labels);
    cJSON_Delete(foreign->map.root);
    free(foreign->prg.bytes);
    *foreign = (struct foreign){0};
}

bool foreign_load(struct foreign *foreign, const char *path, const char *sync, struct error *error)
{
    foreign->path = path;
    if (sync == NULL) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "a program that twin64 did not build needs --sync: a label or an address that "
                    "it passes once a frame");
    }
    if (!prg_read(path, &foreign->prg, error)) {
        return false;
    }
    if (!labels_resolve(&foreign->labels, sync, &foreign->sync, error)) {
        error_prefix(error, "--sync: ");
        return false;
    }
    foreign->idle = foreign->sync;
    return true;
}
