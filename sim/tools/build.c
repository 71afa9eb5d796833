/* twin64-build: the steps of twin64_add_game that need twin64's own code. */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "disk/d64.h"
#include "pack/art.h"
#include "program/program.h"

static bool write_beside(const struct game *game, const char *extension, const void *bytes,
                         size_t size, struct error *error)
{
    char *const path = game_file(game, extension);
    const bool ok = file_write(path, bytes, size, error);
    free(path);
    return ok;
}

static bool write_prg_and_disk(const struct game *game, const char *linked, struct error *error)
{
    static uint8_t disk[D64_SIZE];
    struct program program;
    if (!program_open(&program, game, linked, error)) {
        return false;
    }
    d64_format(disk, game->name);
    const bool ok = d64_add(disk, game->name, program.prg.bytes, program.prg.size, error) &&
                    write_beside(game, ".d64", disk, sizeof disk, error) &&
                    write_beside(game, ".prg", program.prg.bytes, program.prg.size, error);
    program_close(&program);
    return ok;
}

/* Packs the default data and, given what ld65 linked, puts it in the PRG and that on a disk. */
static bool finish_game(const char *module, const char *data, const char *linked,
                        struct error *error)
{
    struct game game;
    if (!game_open(&game, module, data, error)) {
        return false;
    }
    const bool ok = write_beside(&game, ".dat", game.data_image, game.data.size, error) &&
                    (linked == NULL || write_prg_and_disk(&game, linked, error));
    game_close(&game);
    return ok;
}

int main(int count, char **words)
{
    struct error error = {STATUS_BAD_INPUT, "usage: art JSON STEM, or game MODULE JSON [PRG]"};
    bool ok = false;
    if (count == 4 && strcmp(words[1], "art") == 0) {
        ok = pack_art(words[2], words[3], &error);
    } else if ((count == 4 || count == 5) && strcmp(words[1], "game") == 0) {
        ok = finish_game(words[2], words[3], words[4], &error);
    }
    if (!ok) {
        fprintf(stderr, "twin64-build: %s\n", error.message);
    }
    return ok ? STATUS_OK : (int)error.status;
}
