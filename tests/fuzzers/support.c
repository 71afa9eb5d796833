#include "fuzzers/support.h"

#include <string.h>

#include "base/folder.h"

static char *folder;

static void remove_folder(void)
{
    scratch_close(folder);
}

static void require(bool ok, const struct error *error)
{
    if (!ok) {
        fprintf(stderr, "%s\n", error->message);
        abort();
    }
}

const char *fuzz_file(const char *name, const uint8_t *bytes, size_t size)
{
    static char path[4096];
    struct error error;
    if (folder == NULL) {
        require((folder = scratch_open(&error)) != NULL, &error);
        atexit(remove_folder);
    }
    snprintf(path, sizeof path, "%s/%s", folder, name);
    remove(path);
    require(file_write(path, bytes, size, &error), &error);
    return path;
}

struct game *fuzz_game(const char *name)
{
    static struct game games[4];
    struct game *game = games;
    while (game->name != NULL && strcmp(game->name, path_name(name)) != 0) {
        ++game;
    }
    if (game->name == NULL) {
        struct error error;
        char *const path = memory_printf(BUILD_FOLDER "/%s" MODULE_EXTENSION, name);
        require(game_open(game, path, NULL, &error), &error);
        free(path);
    }
    return game;
}
