#include "subject/release.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/file.h"
#include "formats/disk/d64.h"
#include "subject/packed_prg.h"
#include "subject/program.h"

#define SCRIPT_RESERVE 512 /* bytes that frame.s keeps for a verdict's script */

static bool write_beside(const struct game *game, const char *ending, const struct buffer *contents,
                         struct error *error)
{
    char *const stem = game_file(game, "");
    char *const path = memory_printf("%s%s", stem, ending);
    const bool ok = file_write(path, contents->bytes, contents->size, error);
    free(path);
    free(stem);
    return ok;
}

static bool write_disk(const struct game *game, const struct buffer *prg, struct error *error)
{
    /* In characters that are the same in PETSCII, and can be typed. */
    char name[D64_NAME_SIZE];
    snprintf(name, sizeof name, "%.16s", game->name);
    for (char *letter = name; *letter != '\0'; ++letter) {
        *letter = (char)(isalnum((unsigned char)*letter) || *letter == '.' ? *letter : '-');
    }
    struct buffer disk = d64_format(name);
    d64_add(&disk, name, prg->bytes, prg->size); /* any PRG fits an empty disk */
    const bool ok = write_beside(game, ".d64", &disk, error);
    free(disk.bytes);
    return ok;
}

/* 0 if the game's linker configuration has no such symbol. */
static int value_of(const struct program *program, const char *label)
{
    uint16_t value = 0;
    struct error absent;
    return labels_find(&program->labels, label, &value, &absent) ? value : 0;
}

static void summarise(const struct game *game, const struct program *program, size_t packed_size,
                      struct buffer *summary)
{
    const int below_bank = value_of(program, "__FREE_BELOW_BANK__");
    buffer_print(summary, "%s.prg: %zu bytes, %zu packed; free: %d bytes of memory", game->name,
                 program->prg.size, packed_size,
                 (int)program_free_memory(program) - SCRIPT_RESERVE + below_bank);
    if (below_bank > 0) {
        buffer_print(summary, " (%d of them for code and constants alone)", below_bank);
    }
    buffer_print(summary, ", %d for UNDER_ROM and %d of zero page\n",
                 value_of(program, "__HIGH_START__") + value_of(program, "__HIGH_SIZE__") -
                     value_of(program, "__HIGH_LAST__"),
                 value_of(program, "__ZP_SIZE__") - value_of(program, "__ZEROPAGE_SIZE__"));
}

bool release_write(const struct game *game, const char *linked, const char *unpacker,
                   struct buffer *summary, struct error *error)
{
    struct program program;
    if (!program_open(&program, game, linked, error)) {
        return false;
    }
    struct buffer head = {0};
    struct buffer packed = {0};
    const bool ok = prg_read(unpacker, &head, error) &&
                    packed_prg_make(&packed, &head, &program.prg, error) &&
                    write_disk(game, &packed, error) &&
                    write_beside(game, PACKED_PRG_SUFFIX ".prg", &packed, error) &&
                    write_beside(game, ".prg", &program.prg, error);
    summarise(game, &program, packed.size, summary);
    free(head.bytes);
    free(packed.bytes);
    program_close(&program);
    return ok;
}
