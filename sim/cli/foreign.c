#include "cli/foreign.h"

#include <stdlib.h>

#include "base/file.h"
#include "trace/script.h"

const struct option_spec foreign_options[] = {
    {"labels", OPTION_READ, "F", .help = "another program's labels, as its assembler wrote them"},
    {"map", OPTION_READ, "F.json", .help = "which of those labels holds which field"},
    {"sync", OPTION_TEXT, "LABEL", .help = "where that program, in VICE, passes once a frame",
     .is_c64_only = true},
    {"frame", OPTION_NUMBER, "N", "the frame that it, or a file, shows first", .max = MAX_FRAMES},
    {"port", OPTION_NUMBER, "N", "its joystick's port (default: the game's, or 2)", .min = 1,
     .max = 2, .is_c64_only = true},
    {0}};

static bool read_labels_beside(struct labels *labels, const char *prg_path, struct error *error)
{
    static const char *const extensions[] = {".lbl", ".vs", ".sym"};
    bool ok = true;
    for (size_t at = 0; ok && labels->path == NULL && at < COUNT_OF(extensions); ++at) {
        char *const path = path_with_extension(prg_path, extensions[at]);
        ok = !file_exists(path) || labels_read(labels, path, error);
        free(path);
    }
    return ok;
}

bool foreign_files_read(struct foreign_files *files, const struct arguments *arguments,
                        const char *prg_path, struct error *error)
{
    const char *const labels_path = arguments_text(arguments, "labels");
    *files = (struct foreign_files){.map.path = arguments_text(arguments, "map")};
    return (labels_path != NULL ? labels_read(&files->labels, labels_path, error)
                                : read_labels_beside(&files->labels, prg_path, error)) &&
           (files->map.path == NULL ||
            (files->map.root = json_read(files->map.path, error)) != NULL);
}

void foreign_files_free(struct foreign_files *files)
{
    labels_free(&files->labels);
    cJSON_Delete(files->map.root);
    free(files->prg.bytes);
}

bool foreign_program_read(struct foreign_program *program, struct foreign_files *files,
                          const struct arguments *arguments, const char *prg_path,
                          struct error *error)
{
    *program = (struct foreign_program){
        .emulator = {.program = arguments_text(arguments, "vice"),
                     .roms = arguments_text(arguments, "roms"),
                     .wants_true_drive = arguments_has(arguments, "true-drive"),
                     .model = (enum model)arguments_number(arguments, "model", MODEL_PAL),
                     .prg = &files->prg,
                     .joystick_port = (uint8_t)arguments_number(arguments, "port", 2),
                     .labels = &files->labels}};
    const char *const sync = arguments_text(arguments, "sync");
    if (sync == NULL) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "a program that twin64 did not build needs --sync: a label or an address that "
                    "it passes once a frame");
    }
    if (!file_read(prg_path, 2 + C64_MEMORY_SIZE, &files->prg, error)) {
        return false;
    }
    if (files->prg.size < 3) {
        return FAIL(error, STATUS_BAD_INPUT, "%s is too short to be a PRG", prg_path);
    }
    if (!labels_resolve(&files->labels, sync, &program->sync, error)) {
        error_prefix(error, "--sync: ");
        return false;
    }
    return true;
}

bool foreign_has_options(const struct arguments *arguments)
{
    for (const struct option_spec *spec = foreign_options; spec->name != NULL; ++spec) {
        if (arguments_has(arguments, spec->name)) {
            return true;
        }
    }
    return false;
}

bool foreign_is_named(const struct arguments *arguments)
{
    return foreign_has_options(arguments) || arguments->operand_count == 0 ||
           path_has_extension(arguments->operands[0], ".prg");
}
