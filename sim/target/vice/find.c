#include "target/vice/find.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/process.h"

/* A name that begins with the first is preferred: it is the part in most C64s. */
static const struct rom_kind {
    const char *prefixes[4];
    off_t size;
} kinds[ROM_COUNT] = {
    [ROM_KERNAL] = {{"kernal-901227-03", "kernal.", "kernal", "901227"}, 8192},
    [ROM_BASIC] = {{"basic-901226-01", "basic.", "basic", "901226"}, 8192},
    [ROM_CHARGEN] = {{"chargen-901225-01", "chargen.", "char", "901225"}, 4096},
    [ROM_DRIVE] = {{"dos1541-325302", "dos1541.", "dos1541", "1541"}, 16384},
};

static const char *named_or_set(const char *named, const char *variable)
{
    const char *const value = named != NULL ? named : getenv(variable);
    return value != NULL && *value != '\0' ? value : NULL;
}

char *vice_find_program(const char *program, bool wants_speed, struct error *error)
{
    const char *const named = named_or_set(program, "TWIN64_VICE");
    char *found = named == NULL && wants_speed ? process_find("x64") : NULL;
    if (found == NULL) {
        found = process_find(named != NULL ? named : "x64sc");
    }
    if (found == NULL && named != NULL) {
        error_set(error, STATUS_NO_TOOL, "cannot run VICE as '%s': there is no such program",
                  named);
    } else if (found == NULL) {
        error_set(error, STATUS_NO_TOOL,
                  "VICE's x64sc is not on PATH: install it (twin64 doctor says how), or name it "
                  "with --vice or TWIN64_VICE");
    }
    return found;
}

/* A prefix that ends in a dot also matches the bare name. */
static bool has_prefix(const char *name, const char *prefix)
{
    const size_t length = strlen(prefix);
    return strncasecmp(name, prefix, length) == 0 ||
           (prefix[length - 1] == '.' && strlen(name) == length - 1 &&
            strncasecmp(name, prefix, length - 1) == 0);
}

static char *find_rom(const char *folder, const char *within, enum rom rom)
{
    char *const place = memory_printf("%s%s", folder, within);
    char **const names = folder_list(place);
    char *found = NULL;
    for (size_t choice = 0; choice < COUNT_OF(kinds[rom].prefixes); ++choice) {
        for (char **name = names; found == NULL && *name != NULL; ++name) {
            struct stat status;
            found = memory_printf("%s/%s", place, *name);
            if (!has_prefix(*name, kinds[rom].prefixes[choice]) || stat(found, &status) != 0 ||
                status.st_size != kinds[rom].size || !S_ISREG(status.st_mode)) {
                free(found);
                found = NULL;
            }
        }
    }
    folder_free_list(names);
    free(place);
    return found;
}

static void free_roms(struct vice_files *files)
{
    for (size_t rom = 0; rom < ROM_COUNT; ++rom) {
        free(files->roms[rom]);
        files->roms[rom] = NULL;
    }
}

/* A folder of ROMs, or one laid out as VICE's own. Returns the first that is missing. */
static enum rom take_set(struct vice_files *files, const char *folder)
{
    static const char *const places[ROM_COUNT][3] = {
        {"", "/C64"}, {"", "/C64"}, {"", "/C64"}, {"", "/DRIVES", "/../DRIVES"}};
    free_roms(files);
    for (enum rom rom = ROM_KERNAL; rom < ROM_COUNT; ++rom) {
        for (size_t at = 0; at < 3 && places[rom][at] != NULL && files->roms[rom] == NULL; ++at) {
            files->roms[rom] = find_rom(folder, places[rom][at], rom);
        }
        if (files->roms[rom] == NULL) {
            return rom;
        }
    }
    return ROM_COUNT;
}

/* The folder that a program is in, with links followed. */
static char *real_folder(const char *program)
{
    char *const real = path_real(program);
    char *const folder = path_folder(real);
    free(real);
    return folder;
}

/* The user's own folders first, then VICE's, and the free ROMs last. */
static bool search(struct vice_files *files)
{
    char home[4096] = "";
    size_t size = sizeof home;
    uv_os_homedir(home, &size);
    const char *const program = files->program != NULL ? files->program : "";
    char *const beside = path_folder(program);
    char *const real = real_folder(program);
    /* In VICE's download for macOS, x64sc is a script in a folder beside VICE.app. */
    const char *const places[][2] = {{getenv("XDG_DATA_HOME"), "/vice"},
                                     {home, "/.local/share/vice"},
                                     {getenv("XDG_CONFIG_HOME"), "/vice"},
                                     {home, "/.config/vice"},
                                     {home, "/.vice"},
                                     {getenv("APPDATA"), "/vice"},
                                     {beside, "/../share/vice"},
                                     {beside, "/../lib/vice"},
                                     {beside, "/.."},
                                     {real, "/../share/vice"},
                                     {real, "/../VICE.app/Contents/Resources/share/vice"},
                                     {"", "/usr/local/share/vice"},
                                     {"", "/usr/share/vice"},
                                     {"", "/usr/lib/vice"},
                                     {"", "/usr/local/share/open-roms"},
                                     {"", "/usr/share/open-roms"}};
    bool found = false;
    for (size_t at = 0; !found && at < COUNT_OF(places); ++at) {
        if (places[at][0] != NULL) {
            char *const folder = memory_printf("%s%s", places[at][0], places[at][1]);
            found = take_set(files, folder) >= ROM_DRIVE;
            free(folder);
        }
    }
    free(real);
    free(beside);
    return found;
}

bool vice_find_roms(struct vice_files *files, const char *roms, struct error *error)
{
    const char *const named = named_or_set(roms, "TWIN64_ROMS");
    if (named == NULL && !search(files)) {
        return FAIL(error, STATUS_NO_TOOL,
                    "there are no C64 ROMs: install open-roms, or name a folder of your own with "
                    "--roms or TWIN64_ROMS");
    }
    const enum rom missing = named != NULL ? take_set(files, named) : ROM_COUNT;
    if (missing < ROM_DRIVE) {
        return FAIL(error, STATUS_NO_TOOL, "%s has no ROM named %s* of %d bytes", named,
                    kinds[missing].prefixes[2], (int)kinds[missing].size);
    }
    files->has_free_roms = strstr(files->roms[ROM_KERNAL], "open-roms") != NULL;
    return true;
}

void vice_files_free(struct vice_files *files)
{
    free_roms(files);
    free(files->program);
    free(files->repaired_kernal);
    files->program = files->repaired_kernal = NULL;
}
