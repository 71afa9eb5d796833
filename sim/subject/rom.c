#include "subject/rom.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "formats/symbols/labels.h"

#define LARGEST_FILE 65538 /* large enough that a C64's PRG gets a clear message */

static const char *const label_names[ROM_LABEL_COUNT] = {
    [ROM_STATE] = "_game",      [ROM_FRAMES] = "port_frames",       [ROM_GRANTED] = "port_granted",
    [ROM_SPARE] = "port_spare", [ROM_FRAME_END] = "port_frame_end", [ROM_DATA] = "_data",
    [ROM_SIZES] = "_game_sizes"};

static bool read_bytes(struct rom *rom, const char *path, struct error *error)
{
    struct buffer file;
    const bool ok = file_read(path, LARGEST_FILE, &file, error) &&
                    (file.size == VCS_ROM_SIZE ||
                     FAIL(error, STATUS_BAD_INPUT, "%s has %zu bytes, but a 2600 ROM here has %d",
                          path, file.size, VCS_ROM_SIZE));
    if (ok) {
        memcpy(rom->bytes, file.bytes, VCS_ROM_SIZE);
    }
    free(file.bytes);
    return ok;
}

static bool read_labels(struct rom *rom, const char *path, struct error *error)
{
    char *const labels_path = path_with_extension(path, ".lbl");
    struct labels labels;
    bool ok = labels_read(&labels, labels_path, error);
    for (size_t at = 0; ok && at < ROM_LABEL_COUNT; ++at) {
        ok = labels_find(&labels, label_names[at], &rom->at[at], error);
    }
    if (!ok) {
        error_prefix(error, "%s needs the labels of a twin64 build beside it: ", path);
    }
    labels_free(&labels);
    free(labels_path);
    return ok;
}

static bool has_same_layout(const struct rom *rom, const struct game *game)
{
    for (size_t label = 0; label < ROM_LABEL_COUNT; ++label) {
        const size_t size = label == ROM_STATE   ? game->state.size
                            : label == ROM_DATA  ? game->data.size
                            : label == ROM_SIZES ? 4
                                                 : 1;
        const size_t first = label < ROM_FRAME_END ? VCS_RAM : VCS_ROM;
        const size_t end = first + (label < ROM_FRAME_END ? VCS_RAM_SIZE : VCS_ROM_SIZE);
        if (rom->at[label] < first || rom->at[label] + size > end) {
            return false;
        }
    }
    const uint8_t *const sizes = rom->bytes + (rom->at[ROM_SIZES] - VCS_ROM);
    return number_at(sizes, 2) == game->state.size && number_at(sizes + 2, 2) == game->data.size;
}

bool rom_read(struct rom *rom, const struct game *game, const char *path, struct error *error)
{
    char *const own = game_file(game, ".bin");
    const char *const name = path != NULL ? path : own;
    const bool ok =
        (path != NULL || file_exists(own) ||
         FAIL(error, STATUS_NO_TOOL, "%s has no ROM: install cc65 and build again", game->name)) &&
        read_bytes(rom, name, error) && read_labels(rom, name, error) &&
        (has_same_layout(rom, game) ||
         FAIL(error, STATUS_BAD_INPUT, "%s has other fields than %s, or another program's labels",
              name, game->name));
    if (ok && game->has_data_file) {
        memcpy(rom->bytes + (rom->at[ROM_DATA] - VCS_ROM), game->data_image, game->data.size);
    }
    free(own);
    return ok;
}
