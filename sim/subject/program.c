#include "subject/program.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <twin64/chips.h>

#include "base/file.h"
#include "subject/packed_prg.h"

static const char *const label_names[PORT_LABEL_COUNT] = {
    [PORT_FIRST_FRAME] = "port_first_frame",
    [PORT_FRAME_END] = "port_frame_end",
    [PORT_GRADED] = "port_graded",
    [PORT_HOLD] = "port_hold",
    [PORT_FRAME_FLAGS] = "_port_frame_flags",
    [PORT_SCAN_END] = "port_scan_end",
    [PORT_DRAWS] = "port_draws",
    [PORT_IS_GRADING] = "port_is_grading",
    [PORT_GRADING_BLOCK] = "port_grading_block",
    [PORT_MAIN_START] = "__MAIN_START__",
    [PORT_MAIN_SIZE] = "__MAIN_SIZE__",
    [PORT_STATE] = "_game",
    [PORT_DATA] = "_data",
    [PORT_WIDTHS] = "_game_widths",
    [PORT_SIZES] = "_game_sizes",
    [PORT_BANK] = "_c64_bank",
    [PORT_RASTER] = "_raster",
    [PORT_CYCLES] = "_meter_cycles",
    [PORT_METER_FRAMES] = "_meter_frames",
    [PORT_METER_WORST] = "_meter_worst",
    [PORT_METER_MEDIAN] = "_meter_median",
    [PORT_METER_LOADS] = "_meter_loads",
    [PORT_METER_LATE] = "_meter_late",
    [PORT_METER_WRONG_BANK] = "_meter_wrong_bank",
    [PORT_METER_FIRST_LATE] = "_meter_first_late",
    [PORT_GRADE_VALUES] = "_grade_values",
    [PORT_INPUT] = "_input",
    [PORT_SERVICE] = "_port_service",
    [PORT_STORAGE_REPLY] = "_storage_reply",
    [PORT_BATCH] = "port_batch",
    [PORT_BATCH_END] = "port_batch_end",
    [PORT_BATCH_BEGIN] = "port_batch_begin",
    [PORT_BATCH_IS_READY] = "port_batch_is_ready",
    [PORT_METER_START] = "__METER_RUN__",
    [PORT_METER_SIZE] = "__METER_SIZE__",
};

/* The PRG's bytes at a label, or NULL if the file does not reach that far. */
static uint8_t *bytes_at(const struct program *program, enum port_label label, size_t size)
{
    const size_t offset = 2 + (size_t)program->at[label] - program->load_address;
    const bool is_inside =
        program->at[label] >= program->load_address && offset + size <= program->prg.size;
    return is_inside ? program->prg.bytes + offset : NULL;
}

/* NAME-packed.prg shares the files of NAME.prg. */
char *program_beside(const struct program *program, const char *extension)
{
    char *const stem = path_with_extension(program->path, "");
    size_t length = strlen(stem);
    const size_t suffix = strlen(PACKED_PRG_SUFFIX);
    if (program->packed.size > 0 && length > suffix &&
        strcasecmp(stem + length - suffix, PACKED_PRG_SUFFIX) == 0) {
        length -= suffix;
    }
    char *const path = memory_printf("%.*s%s", (int)length, stem, extension);
    free(stem);
    return path;
}

/* After a patch, so that its own unpacker is still what runs. */
static bool pack_again(struct program *program, struct error *error)
{
    struct buffer old = program->packed;
    const bool ok = old.size == 0 || packed_prg_make(&program->packed, &old, &program->prg, error);
    free(old.bytes);
    return ok;
}

static bool read_labels(struct program *program, struct error *error)
{
    char *const path = program_beside(program, ".lbl");
    bool ok = labels_read(&program->labels, path, error);
    free(path);
    for (size_t at = 0; ok && at < PORT_LABEL_COUNT; ++at) {
        ok = labels_find(&program->labels, label_names[at], &program->at[at], error);
    }
    if (!ok) {
        error_prefix(error, "%s needs the labels of a twin64 build beside it: ", program->path);
    }
    return ok;
}

static bool check_layout(const struct program *program, const struct game *game,
                         struct error *error)
{
    const uint8_t *const widths = bytes_at(program, PORT_WIDTHS, game->state.field_count + 1);
    const uint8_t *const sizes = bytes_at(program, PORT_SIZES, 4);
    if (widths == NULL || sizes == NULL || bytes_at(program, PORT_IS_GRADING, 1) == NULL ||
        bytes_at(program, PORT_DATA, number_at(sizes + 2, 2)) == NULL ||
        program->at[PORT_BANK] % BANK_SIZE != 0 ||
        program->at[PORT_STATE] + game->state.size > C64_MEMORY_SIZE) {
        return FAIL(error, STATUS_BAD_INPUT, "%s is cut off, or %s is another program's",
                    program->path, program->labels.path);
    }
    for (size_t at = 0; at < game->state.field_count; ++at) {
        const struct field *const field = &game->state.fields[at];
        if (widths[at] != field->width) {
            return FAIL(error, STATUS_BAD_INPUT,
                        "%s has other fields than %s: %s is %d bits wide on the host and %d there",
                        program->path, game->name, field->name, 8 * field->width, 8 * widths[at]);
        }
    }
    if (number_at(sizes, 2) != game->state.size || number_at(sizes + 2, 2) != game->data.size) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s has other fields than %s: state and data take %zu and %zu bytes by the "
                    "host's lists, and %u and %u there",
                    program->path, game->name, game->state.size, game->data.size,
                    (unsigned)number_at(sizes, 2), (unsigned)number_at(sizes + 2, 2));
    }
    if (*bytes_at(program, PORT_IS_GRADING, 1) != 0) {
        return FAIL(error, STATUS_BAD_INPUT, "%s plays its own script: name the plain build",
                    program->path);
    }
    return true;
}

bool prg_read(const char *path, struct buffer *prg, struct error *error)
{
    if (path_has_extension(path, ".d64")) {
        return FAIL(error, STATUS_BAD_INPUT, "%s is a disk image: name the PRG", path);
    }
    return file_read(path, 2 + C64_MEMORY_SIZE, prg, error) &&
           (prg->size >= 3 || FAIL(error, STATUS_BAD_INPUT, "%s is too short to be a PRG", path));
}

static bool read_program(struct program *program, const struct game *game, struct error *error)
{
    if (!prg_read(program->path, &program->prg, error)) {
        return false;
    }
    if (packed_prg_is(&program->prg)) {
        program->packed = program->prg;
        if (!packed_prg_unpack(&program->prg, &program->packed, error)) {
            error_prefix(error, "%s ", program->path);
            return false;
        }
    }
    program->load_address = (uint16_t)number_at(program->prg.bytes, 2);
    if (!read_labels(program, error) || !check_layout(program, game, error)) {
        return false;
    }
    if (game->has_data_file) {
        memcpy(bytes_at(program, PORT_DATA, game->data.size), game->data_image, game->data.size);
    }
    return !game->has_data_file || pack_again(program, error);
}

bool program_open(struct program *program, const struct game *game, const char *path,
                  struct error *error)
{
    *program = (struct program){.path = path ? memory_printf("%s", path) : game_file(game, ".prg")};
    program->has_bitmap = game->module->has_bitmap;
    if (path == NULL && !file_exists(program->path)) {
        error_set(error, STATUS_NO_TOOL,
                  "%s has no PRG: its last build failed, or cc65 is not installed", game->name);
    } else if (read_program(program, game, error)) {
        return true;
    }
    program_close(program);
    return false;
}

void program_close(struct program *program)
{
    labels_free(&program->labels);
    free(program->prg.bytes);
    free(program->packed.bytes);
    free(program->path);
    *program = (struct program){0};
}

int32_t program_free_memory(const struct program *program)
{
    return program->at[PORT_MAIN_START] + program->at[PORT_MAIN_SIZE] -
           program->at[PORT_GRADING_BLOCK];
}

bool program_add_grading(struct program *program, const struct buffer *block, struct error *error)
{
    const int32_t room = program_free_memory(program);
    if ((int64_t)block->size > room) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "the script is too big for the machine: it packs to %zu bytes, and %s has %d "
                    "free",
                    block->size, program->path, (int)room);
    }
    const size_t offset = 2 + (size_t)program->at[PORT_GRADING_BLOCK] - program->load_address;
    if (program->at[PORT_GRADING_BLOCK] < program->load_address || program->prg.size > offset) {
        return FAIL(error, STATUS_BAD_INPUT, "%s runs on into the place for its script",
                    program->path);
    }
    *bytes_at(program, PORT_IS_GRADING, 1) = 1;
    while (program->prg.size < offset) {
        buffer_append_number(&program->prg, 0, 1);
    }
    buffer_append(&program->prg, block->bytes, block->size);
    return pack_again(program, error);
}
