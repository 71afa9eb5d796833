#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/json.h"
#include "base/process.h"
#include "cli/session.h"
#include "vice/find.h"

static const struct option_spec options[] = {
    {"vice", OPTION_TEXT, "PROGRAM", .help = "the VICE to look at"},
    {"roms", OPTION_TEXT, "DIR", .help = "the folder of ROMs to look at"},
    {0}};

struct need {
    const char *name;
    const char *purpose;
    const char *remedy;
    bool is_optional;
};

static const struct need cc65 = {"cc65", "builds games for the 6502",
                                 "install cc65 (apt, brew or pacman), and build again", false};
static const struct need vice = {
    "VICE", "diff --against vice, and verdict",
    "install vice (apt, from Debian's contrib; brew; pacman), or set TWIN64_VICE", false};
static const struct need roms = {
    "ROMs", "VICE starts on them",
    "install open-roms, or set TWIN64_ROMS to a folder with your own kernal, basic and chargen",
    false};
static const struct need window = {"window", "play",
                                   "install SDL2's development files, and build again", false};
static const struct need quick_vice = {"x64", "makes diff --fast quicker",
                                       "it comes with most builds of VICE", true};
static const struct need drive_rom = {"1541 ROM", "--true-drive",
                                      "put your own dos1541 with the other ROMs", true};
static const struct need stella = {"Stella", "diff of an Atari 2600 game",
                                   "install stella, or set TWIN64_STELLA", true};

struct examination {
    cJSON *json; /* or NULL */
    bool lacks_any;
};

/* Takes `found`, which is NULL if the thing is missing. */
static void add_finding(struct examination *examination, const struct need *need, char *found)
{
    examination->lacks_any |= found == NULL && !need->is_optional;
    if (examination->json != NULL) {
        cJSON *const item = cJSON_AddObjectToObject(examination->json, need->name);
        cJSON_AddBoolToObject(item, "ok", found != NULL);
        cJSON_AddBoolToObject(item, "optional", need->is_optional);
        cJSON_AddStringToObject(item, found ? "found" : "remedy", found ? found : need->remedy);
    } else if (found != NULL) {
        printf("ok       %-10s %s\n", need->name, found);
    } else {
        printf("%-8s %-10s %s: %s\n", need->is_optional ? "optional" : "MISSING", need->name,
               need->purpose, need->remedy);
    }
    free(found);
}

/* Takes `path`. Running it proves that it can be run. */
static char *with_version(char *path)
{
    char *const output =
        path != NULL ? process_output((const char *[]){path, "--version", NULL}) : NULL;
    char *const found = output != NULL
                            ? memory_printf("%s: %.*s", path, (int)strcspn(output, "\r\n"), output)
                            : NULL;
    free(output);
    free(path);
    return found;
}

static void examine_games(struct examination *examination)
{
    char **const names = game_bundled_names();
    for (char **name = names; *name != NULL; ++name) {
        struct game game;
        struct error error;
        char *found = NULL;
        if (game_open(&game, *name, NULL, &error)) {
            found = game_file(&game, game_is_c64(&game) ? ".prg" : ".bin");
            game_close(&game);
        }
        if (found != NULL && !file_exists(found)) {
            free(found);
            found = NULL;
        }
        add_finding(examination, &(struct need){*name, "its 6502 build", cc65.remedy, false},
                    found);
    }
    folder_free_list(names);
}

static void examine_vice(struct examination *examination, const struct arguments *arguments)
{
    struct error error;
    struct vice_files files = {
        .program = vice_find_program(arguments_text(arguments, "vice"), false, &error)};
    add_finding(examination, &vice,
                with_version(files.program ? memory_printf("%s", files.program) : NULL));
    const bool has_roms = vice_find_roms(&files, arguments_text(arguments, "roms"), &error);
    add_finding(examination, &roms, has_roms ? path_folder(files.roms[ROM_KERNAL]) : NULL);
    add_finding(examination, &quick_vice, process_find("x64"));
    add_finding(examination, &drive_rom, files.roms[ROM_DRIVE]);
    files.roms[ROM_DRIVE] = NULL;
    vice_files_free(&files);
}

static bool doctor(const struct arguments *arguments, struct error *error)
{
    struct examination examination = {
        arguments_has(arguments, "json") ? cJSON_CreateObject() : NULL, false};
    char *const player = path_beside_program("twin64-play" PROGRAM_EXTENSION);
    const char *const own_stella = getenv("TWIN64_STELLA");
    add_finding(&examination, &window, process_find(player));
    free(player);
    add_finding(&examination, &cc65, with_version(process_find("cc65")));
    examine_vice(&examination, arguments);
    add_finding(&examination, &stella, process_find(own_stella != NULL ? own_stella : "stella"));
    examine_games(&examination);
    if (examination.json != NULL) {
        json_print(examination.json, stdout);
    }
    return !examination.lacks_any ||
           FAIL(error, STATUS_NO_TOOL,
                "something is missing: in a checkout, scripts/run installs it");
}

const struct command doctor_command = {
    .name = "doctor",
    .operands = "",
    .summary = "Say what is installed, what is missing and how to get it",
    .examples = "twin64 doctor\ntwin64 doctor --roms ~/roms/c64",
    .options = {options, json_option},
    .run = doctor};
