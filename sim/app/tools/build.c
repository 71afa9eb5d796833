/* twin64-build: the steps of twin64_add_game that need twin64's own code. */
#include <stdlib.h>
#include <string.h>

#include "app/report/diagnostics.h"
#include "base/file.h"
#include "formats/art/packed.h"
#include "subject/art_json.h"
#include "subject/music/sources.h"
#include "subject/release.h"
#include "subject/rom.h"

static bool write_beside(const struct game *game, const char *extension, const void *bytes,
                         size_t size, struct error *error)
{
    char *const path = game_file(game, extension);
    const bool ok = file_write(path, bytes, size, error);
    free(path);
    return ok;
}

static bool write_release(const struct game *game, const char *linked, const char *unpacker,
                          struct error *error)
{
    struct buffer summary = {0};
    const bool ok = release_write(game, linked, unpacker, &summary, error);
    if (ok) {
        fputs((const char *)summary.bytes, stdout);
    }
    free(summary.bytes);
    return ok;
}

static bool write_rom(const struct game *game, const char *linked, struct error *error)
{
    struct rom rom;
    return rom_read(&rom, game, linked, error) &&
           write_beside(game, ".bin", rom.bytes, sizeof rom.bytes, error);
}

static void put_path(struct buffer *rule, const char *path)
{
    for (; *path != '\0'; ++path) {
        buffer_print(rule, "%s%c", *path == '$' ? "$" : strchr(" #", *path) ? "\\" : "", *path);
    }
}

/* A rule for make, so that the game is packed again when a file that its data names has changed. */
static bool write_dependencies(const struct game *game, const char *path, struct error *error)
{
    struct buffer rule = {0};
    char *const packed = game_file(game, ".dat");
    put_path(&rule, packed);
    buffer_print(&rule, ": ");
    put_path(&rule, game->path);
    const char *const files = (const char *)game->packing.files.bytes;
    for (size_t at = 0; at < game->packing.files.size; at += strlen(files + at) + 1) {
        buffer_print(&rule, " ");
        put_path(&rule, files + at);
    }
    buffer_print(&rule, "\n");
    const bool ok = file_write(path, rule.bytes, rule.size, error);
    free(packed);
    free(rule.bytes);
    return ok;
}

/* For ctest, which has no verdict test for a game that has no verdict. */
static bool write_test_settings(const struct game *game, const char *depfile, struct error *error)
{
    const char *const text = *game->module->game->verdict_names != NULL ? "set(has_verdict ON)\n"
                                                                        : "set(has_verdict OFF)\n";
    char *const path = path_with_extension(depfile, ".cmake");
    const bool ok = file_write(path, text, strlen(text), error);
    free(path);
    return ok;
}

/* Packs the default data and, given what ld65 linked, puts it in the PRG and that on a disk. */
static bool finish_game(const char *module, const char *data, const char *depfile,
                        char *const *linked, struct error *error)
{
    struct game game;
    if (!game_open(&game, module, data, error)) {
        return false;
    }
    print_warnings("twin64-build", &game.packing.warnings);
    const bool ok =
        write_beside(&game, ".dat", game.data_image, game.data.size, error) &&
        write_dependencies(&game, depfile, error) && write_test_settings(&game, depfile, error) &&
        (linked[0] == NULL || (linked[1] != NULL ? write_release(&game, linked[0], linked[1], error)
                                                 : write_rom(&game, linked[0], error)));
    game_close(&game);
    return ok;
}

static bool convert_art(const char *kind, const char *path, const char *stem, struct error *error)
{
    struct art art = {0};
    const bool packs = strstr(kind, "packed-") != NULL;
    const bool is_asset = strstr(kind, "asset") != NULL;
    bool ok = is_asset ? art_read_binary(path, packs, &art, error)
                       : art_read(path, art_read_json, &art, error);
    if (ok && packs && !is_asset) {
        art_add_packed_arrays(&art);
    }
    ok = ok && art_write_source(&art, stem, error);
    art_free(&art);
    return ok;
}

/* The words are TUNE STEM, and for the C64 CONFIG and the memory maps to choose from. */
static bool convert_tune(char **words, size_t count, struct error *error)
{
    const struct music_request request = {words[0], words[1], words[2], words + 3, count - 3};
    struct buffer summary = {0};
    const bool ok = music_write_sources(&request, &summary, error);
    fputs(ok ? (const char *)summary.bytes : "", stdout);
    free(summary.bytes);
    return ok;
}

int main(int count, char **words)
{
    struct error error = {STATUS_BAD_INPUT,
                          .message = "usage: art, asset, packed-art or packed-asset FILE STEM, "
                                     "music TUNE STEM [CONFIG MAP...], or game MODULE JSON "
                                     "DEPFILE [ROM | PRG UNPACKER]"};
    bool ok = false;
    if (count == 4 && (strstr(words[1], "art") != NULL || strstr(words[1], "asset") != NULL)) {
        ok = convert_art(words[1], words[2], words[3], &error);
    } else if ((count == 4 || count > 5) && strcmp(words[1], "music") == 0) {
        ok = convert_tune(words + 2, (size_t)count - 2, &error);
    } else if (count >= 5 && count <= 7 && strcmp(words[1], "game") == 0) {
        ok = finish_game(words[2], words[3], words[4], words + 5, &error);
    }
    return exit_status_of("twin64-build", ok, &error);
}
