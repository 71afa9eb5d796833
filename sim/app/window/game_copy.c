#include "app/window/game_copy.h"

#include <stdlib.h>

#include "base/file.h"

#define MAX_FILE_SIZE (256 << 20)

/* All but the first may be missing. */
static const char *const extensions[] = {MODULE_EXTENSION, TRACED_EXTENSION, ".prg", ".lbl",
                                         ".dbg",           ".cc65",          ".bin"};

bool game_copy_files(const struct game *game, const char *folder, struct error *error)
{
    char *const data = memory_printf("%s/%s.dat", folder, game->name);
    bool ok = file_write(data, game->data_image, game->data.size, error);
    for (size_t at = 0; ok && at < COUNT_OF(extensions); ++at) {
        char *const from = game_file(game, extensions[at]);
        char *const to = path_with_extension(data, extensions[at]);
        struct buffer bytes = {0};
        ok = (at > 0 && !file_exists(from)) || (file_read(from, MAX_FILE_SIZE, &bytes, error) &&
                                                file_write(to, bytes.bytes, bytes.size, error));
        free(bytes.bytes);
        free(to);
        free(from);
    }
    free(data);
    return ok;
}
