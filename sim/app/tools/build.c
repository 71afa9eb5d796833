/* twin64-build: the steps of twin64_add_game that need twin64's own code. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "formats/disk/d64.h"
#include "pack/asset.h"
#include "subject/art_json.h"
#include "subject/music/sources.h"
#include "subject/program.h"
#include "subject/rom.h"

static bool write_beside(const struct game *game, const char *extension, const void *bytes,
                         size_t size, struct error *error)
{
    char *const path = game_file(game, extension);
    const bool ok = file_write(path, bytes, size, error);
    free(path);
    return ok;
}

static bool tell_free_memory(const struct game *game, const struct program *program,
                             struct error *error)
{
    uint16_t size = 0;
    uint16_t used = 0;
    if (!labels_find(&program->labels, "__ZP_SIZE__", &size, error) ||
        !labels_find(&program->labels, "__ZEROPAGE_SIZE__", &used, error)) {
        return false;
    }
    printf("%s.prg: %zu bytes; free: %d bytes of memory and %d of zero page\n", game->name,
           program->prg.size, (int)program_free_memory(program), size - used);
    return true;
}

static bool write_prg_and_disk(const struct game *game, const char *linked, struct error *error)
{
    struct program program;
    if (!program_open(&program, game, linked, error)) {
        return false;
    }
    /* In characters that are the same in PETSCII, and can be typed. */
    char name[D64_NAME_SIZE];
    snprintf(name, sizeof name, "%.16s", game->name);
    for (char *letter = name; *letter != '\0'; ++letter) {
        *letter = (char)(isalnum((unsigned char)*letter) || *letter == '.' ? *letter : '-');
    }
    struct buffer disk = d64_format(name);
    d64_add(&disk, name, program.prg.bytes, program.prg.size); /* any PRG fits an empty disk */
    const bool ok = write_beside(game, ".d64", disk.bytes, disk.size, error) &&
                    write_beside(game, ".prg", program.prg.bytes, program.prg.size, error) &&
                    tell_free_memory(game, &program, error);
    free(disk.bytes);
    program_close(&program);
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
    const char *const files = (const char *)game->data_files.bytes;
    for (size_t at = 0; at < game->data_files.size; at += strlen(files + at) + 1) {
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
                        const char *linked, struct error *error)
{
    struct game game;
    if (!game_open(&game, module, data, error)) {
        return false;
    }
    const bool ok =
        write_beside(&game, ".dat", game.data_image, game.data.size, error) &&
        write_dependencies(&game, depfile, error) && write_test_settings(&game, depfile, error) &&
        (linked == NULL ||
         (game.kind == SUBJECT_C64_GAME ? write_prg_and_disk : write_rom)(&game, linked, error));
    game_close(&game);
    return ok;
}

static bool convert_art(const char *path, const char *stem, struct error *error)
{
    struct art art = {0};
    const bool ok =
        art_read(path, art_read_json, &art, error) && art_write_source(&art, stem, error);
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
    struct error error = {
        STATUS_BAD_INPUT,
        .message = "usage: art FILE STEM, asset FILE STEM, music TUNE STEM [CONFIG MAP...], "
                   "or game MODULE JSON DEPFILE [PRG]"};
    bool ok = false;
    if (count == 4 && strcmp(words[1], "art") == 0) {
        ok = convert_art(words[2], words[3], &error);
    } else if (count == 4 && strcmp(words[1], "asset") == 0) {
        ok = pack_asset(words[2], words[3], &error);
    } else if ((count == 4 || count > 5) && strcmp(words[1], "music") == 0) {
        ok = convert_tune(words + 2, (size_t)count - 2, &error);
    } else if ((count == 5 || count == 6) && strcmp(words[1], "game") == 0) {
        ok = finish_game(words[2], words[3], words[4], words[5], &error);
    }
    if (!ok) {
        fprintf(stderr, "twin64-build: %s\n", error.message);
    }
    return ok ? STATUS_OK : (int)error.status;
}
