#include <stdlib.h>
#include <string.h>

#include "app/cli/session.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/json.h"
#include "base/process.h"
#include "target/stella/find.h"
#include "target/stella/probe.h"
#include "target/vice/probe.h"

static const struct option_spec options[] = {
    {"vice", OPTION_TEXT, "PROGRAM", "the VICE to look at", SHARED(vice)},
    {"roms", OPTION_TEXT, "DIR", "the folder of ROMs to look at", SHARED(roms)},
    {0}};

struct need {
    const char *name;
    const char *purpose;
    const char *remedy;
    bool is_optional;
};

/* MSYS2 has no package for cc65, VICE or Stella. */
#if defined _WIN32
#define HOW_TO_GET(package, site) "download it from " site " and put its programs on PATH"
#elif defined __APPLE__
#define HOW_TO_GET(package, site) "brew install " package
#else
#define HOW_TO_GET(package, site) "install the package " package
#endif

/* Only Debian and its relatives strip VICE of its ROMs, and package free ones. */
#ifdef __linux__
#define WHERE_VICE_IS " (Debian has it in contrib)"
#define OR_FREE_ROMS ", or install Debian's open-roms"
#else
#define WHERE_VICE_IS ""
#define OR_FREE_ROMS ""
#endif

static const struct need cc65 = {"cc65", "builds games for the 6502",
                                 HOW_TO_GET("cc65", "cc65.github.io") ", and build again", false};
static const struct need vice = {
    "VICE", "diff --against vice, and verdict",
    HOW_TO_GET("vice", "vice-emu.sourceforge.io") WHERE_VICE_IS ", or set TWIN64_VICE", false};
static const struct need roms = {
    "ROMs", "VICE starts on them",
    "set TWIN64_ROMS to a folder with your own kernal, basic and chargen" OR_FREE_ROMS, false};
static const struct need window = {"window", "play",
                                   "install SDL2's development files, and build again", false};
static const struct need fast_vice = {
    "x64", "makes diff --fast faster",
    "it comes with many builds of VICE, and is used if none is named", true};
static const struct need drive_rom = {"1541 ROM", "--true-drive",
                                      "put your own dos1541 with the other ROMs", true};
static const struct need stella = {
    "Stella", "diff of an Atari 2600 game",
    STELLA_CAN_RUN ? HOW_TO_GET("stella", "stella-emu.github.io") ", or set TWIN64_STELLA"
                   : "twin64 cannot run it on macOS",
    true};

struct examination {
    cJSON *json; /* or NULL */
    bool lacks_any;
    bool has_broken;
};

/* Frees `found`, which is NULL if the thing is missing. `problem` says why it fails. */
static void add_finding(struct examination *examination, const struct need *need, char *found,
                        const char *problem)
{
    const bool works = found != NULL && problem == NULL;
    examination->lacks_any |= found == NULL && !need->is_optional;
    examination->has_broken |= problem != NULL;
    if (examination->json != NULL) {
        cJSON *const item = cJSON_AddObjectToObject(examination->json, need->name);
        cJSON_AddBoolToObject(item, "ok", works);
        cJSON_AddBoolToObject(item, "optional", need->is_optional);
        json_add_text(item, "found", found);
        json_add_text(item, "problem", problem);
        json_add_text(item, "remedy", works ? NULL : need->remedy);
    } else if (works) {
        printf("ok       %-10s %s\n", need->name, found);
    } else if (found != NULL) {
        printf("BROKEN   %-10s %s: %s\n", need->name, found, problem);
    } else {
        printf("%-8s %-10s %s: %s\n", need->is_optional ? "optional" : "MISSING", need->name,
               need->purpose, need->remedy);
    }
    free(found);
}

/* Frees `path`, which is NULL for a missing tool, and `proof`: what ran, or NULL if it failed. */
static void add_trial(struct examination *examination, const struct need *need, char *path,
                      char *proof, const struct error *error)
{
    if (proof == NULL) {
        add_finding(examination, need, path, path != NULL ? error->message : NULL);
        return;
    }
    add_finding(examination, need,
                memory_printf("%s: %.*s", path, (int)strcspn(proof, "\r\n"), proof), NULL);
    free(proof);
    free(path);
}

/* Compiles, assembles and links a program with the cc65 at `path`. Returns its version, or NULL. */
static char *probe_cc65(const char *path, struct error *error)
{
    static const char program[] = "int main(void) { return 0; }\n";
    char *const folder = scratch_open(error);
    if (folder == NULL) {
        return NULL;
    }
    char *const tools = path_folder(path);
    char *const driver = memory_printf("%s/cl65" PROGRAM_EXTENSION, tools);
    char *const source = memory_printf("%s/probe.c", folder);
    char *const linked = memory_printf("%s/probe.prg", folder);
    const char *const words[] = {driver, "-t", "c64", "-o", linked, source, NULL};
    char *const said =
        file_write(source, program, strlen(program), error) ? process_output(words, error) : NULL;
    const bool ok = said != NULL &&
                    (file_exists(linked) || FAIL(error, STATUS_NO_TOOL, "cl65 made no program"));
    free(said);
    free(linked);
    free(source);
    free(driver);
    free(tools);
    scratch_close(folder);
    return ok ? process_output((const char *[]){path, "--version", NULL}, error) : NULL;
}

static void examine_tool(struct examination *examination, const struct need *need, char *path,
                         char *(*probe)(const char *path, struct error *error))
{
    struct error error;
    add_trial(examination, need, path, path != NULL ? probe(path, &error) : NULL, &error);
}

static void examine_games(struct examination *examination)
{
    char **const names = game_bundled_names();
    for (char **name = names; *name != NULL; ++name) {
        struct game game;
        struct error error;
        char *found = NULL;
        if (game_open(&game, *name, NULL, &error)) {
            found = game_file(&game, game.kind == SUBJECT_C64_GAME ? ".prg" : ".bin");
            game_close(&game);
        }
        if (found != NULL && !file_exists(found)) {
            free(found);
            found = NULL;
        }
        add_finding(examination, &(struct need){*name, "its 6502 build", cc65.remedy, false}, found,
                    NULL);
    }
    folder_free_list(names);
}

static void try_vice(struct examination *examination, const struct need *need, char *path,
                     const char *rom_folder)
{
    const struct emulator_options how = {
        .program = path, .roms = rom_folder, .wants_speed = need == &fast_vice};
    struct error error;
    add_trial(examination, need, path, path != NULL ? vice_probe(&how, &error) : NULL, &error);
}

static void examine_vice(struct examination *examination, const char *program,
                         const char *rom_folder)
{
    struct error error;
    struct vice_files files = {.program = vice_find_program(program, false, &error)};
    const bool has_roms = vice_find_roms(&files, rom_folder, &error);
    try_vice(examination, &vice, vice_find_program(program, false, &error), rom_folder);
    add_finding(examination, &roms, has_roms ? path_folder(files.roms[ROM_KERNAL]) : NULL, NULL);
    /* A VICE that is named serves for --fast too, and has just been tried. */
    char *const fast = vice_find_program(program, true, &error);
    if (fast != NULL && (files.program == NULL || strcmp(fast, files.program) != 0)) {
        try_vice(examination, &fast_vice, fast, rom_folder);
    } else {
        add_finding(examination, &fast_vice, NULL, NULL);
        free(fast);
    }
    add_finding(examination, &drive_rom, files.roms[ROM_DRIVE], NULL);
    files.roms[ROM_DRIVE] = NULL;
    vice_files_free(&files);
}

static bool doctor(const struct arguments *arguments, struct error *error)
{
    struct examination examination = {.json = arguments->shared.json ? cJSON_CreateObject() : NULL};
    char *const player = path_beside_program("twin64-play" PROGRAM_EXTENSION);
    add_finding(&examination, &window, process_find(player), NULL);
    free(player);
    examine_tool(&examination, &cc65, process_find("cc65"), probe_cc65);
    examine_vice(&examination, arguments->shared.vice, arguments->shared.roms);
    examine_tool(&examination, &stella, stella_find(NULL, error), stella_probe);
    examine_games(&examination);
    if (examination.json != NULL) {
        json_print(examination.json, stdout);
    }
    if (examination.lacks_any) {
        return FAIL(error, STATUS_NO_TOOL,
                    "something is missing: in a checkout, scripts/run installs what has a package");
    }
    return !examination.has_broken ||
           FAIL(error, STATUS_NO_TOOL, "a tool is installed, but does not work");
}

const struct command doctor_command = {.name = "doctor",
                                       .operands = "",
                                       .summary =
                                           "Try each tool, and say what is missing or broken",
                                       .examples = "twin64 doctor\ntwin64 doctor --roms ~/roms/c64",
                                       .options = {options, json_option},
                                       .run = doctor};
