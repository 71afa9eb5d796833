#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include <uv.h>

#include "app/cli/command.h"
#include "base/file.h"
#include "base/folder.h"

#define KIT_FILE_LIMIT (16 << 20)

struct options {
    const char *from;
};

static const struct option_spec options[] = {
    {"from", OPTION_TEXT, "KIT", "start from a copy of a bundled game, or of an example",
     OWN(from)},
    {0}};

struct copying {
    char *name;  /* of the new game */
    char *home;  /* the folder that has twin64Config.cmake, quoted for CMake */
    bool writes; /* else it only makes sure that nothing is in the way */
};

/* The folder's own name, as far as CMake and a shell can take it for one word. */
static char *name_game(const char *folder)
{
    char *const path = path_real(folder);
    for (size_t length = strlen(path);
         length > 0 && strchr(FOLDER_SEPARATORS, path[length - 1]) != NULL; --length) {
        path[length - 1] = '\0';
    }
    char *const name = memory_printf("%s", *path_name(path) != '\0' ? path_name(path) : "game");
    for (char *letter = name; *letter != '\0'; ++letter) {
        if (!isalnum((unsigned char)*letter) && (*letter != '-' || letter == name)) {
            *letter = '_';
        }
    }
    free(path);
    return name;
}

static char *quote_home(void)
{
    char *const home = path_beside_program("");
    struct buffer quoted = {0};
    for (const char *letter = home; letter[1] != '\0'; ++letter) {
        buffer_print(&quoted, "%s%c", strchr("\"\\$;", *letter) != NULL ? "\\" : "", *letter);
    }
    buffer_print(&quoted, "%s", "");
    free(home);
    return (char *)quoted.bytes;
}

static void fill_in(struct buffer *text, const char *word, const char *value)
{
    struct buffer filled = {0};
    const char *rest = (const char *)text->bytes;
    for (const char *found = NULL; (found = strstr(rest, word)) != NULL;
         rest = found + strlen(word)) {
        buffer_print(&filled, "%.*s%s", (int)(found - rest), rest, value);
    }
    buffer_print(&filled, "%s", rest);
    free(text->bytes);
    *text = filled;
}

static bool copy_file(const struct copying *copying, const char *from, const char *to,
                      struct error *error)
{
    struct buffer contents;
    if (!file_read(from, KIT_FILE_LIMIT, &contents, error)) {
        return false;
    }
    if (strcmp(path_name(from), "CMakeLists.txt") == 0 || path_has_extension(from, ".md")) {
        fill_in(&contents, "@NAME@", copying->name);
        fill_in(&contents, "@TWIN64@", copying->home);
    }
    const bool ok = file_write(to, contents.bytes, contents.size, error);
    free(contents.bytes);
    return ok;
}

/* A link that leads nowhere is in the way too. */
static bool is_taken(const char *path)
{
    uv_fs_t request;
    const bool found = uv_fs_lstat(NULL, &request, path, NULL) == 0;
    uv_fs_req_cleanup(&request);
    return found;
}

static bool copy(const struct copying *copying, const char *from, const char *to,
                 struct error *error)
{
    const bool is_folder = folder_exists(from);
    if (is_taken(to) && !(is_folder && folder_exists(to))) {
        /* The user's own list of what git ignores is as good as ours. */
        return strcmp(path_name(from), ".gitignore") == 0 ||
               FAIL(error, STATUS_BAD_INPUT, "%s is already there, and new overwrites nothing", to);
    }
    if (!is_folder) {
        return !copying->writes || copy_file(copying, from, to, error);
    }
    bool ok = !copying->writes || folder_make(to, error);
    char **const names = folder_list(from);
    for (char **name = names; ok && *name != NULL; ++name) {
        char *const inner_from = memory_printf("%s/%s", from, *name);
        char *const inner_to = memory_printf("%s/%s", to, *name);
        ok = copy(copying, inner_from, inner_to, error);
        free(inner_from);
        free(inner_to);
    }
    folder_free_list(names);
    return ok;
}

static char *find_kit(const char *wanted, struct error *error)
{
    char *const kits = path_beside_program("sdk/kits");
    char **const names = folder_list(kits);
    struct buffer all = {0};
    char *found = NULL;
    buffer_print(&all, "%s", *names == NULL ? "this twin64 has none" : "there are");
    for (char **name = names; *name != NULL; ++name) {
        buffer_print(&all, "%s %s", name != names ? "," : "", *name);
        if (found == NULL && strcmp(*name, wanted) == 0) {
            found = memory_printf("%s/%s", kits, *name);
        }
    }
    if (found == NULL) {
        error_set(error, STATUS_BAD_INPUT, "no kit '%s': %s", wanted, (const char *)all.bytes);
    }
    free(all.bytes);
    folder_free_list(names);
    free(kits);
    return found;
}

static bool start_game(const struct arguments *arguments, struct error *error)
{
    const char *const folder = arguments->operands[0];
    const char *const from = ((const struct options *)arguments->own)->from;
    if (*folder == '\0') {
        return FAIL(error, STATUS_BAD_INPUT, "new needs a folder's name");
    }
    char *const kit = find_kit(from != NULL ? from : "starter", error);
    struct copying copying = {name_game(folder), quote_home(), false};
    bool ok = kit != NULL && copy(&copying, kit, folder, error);
    copying.writes = true;
    ok = ok && copy(&copying, kit, folder, error);
    if (ok) {
        printf("The game %s is in %s. From there:\n"
               "  cmake -S . -B build && cmake --build build\n"
               "  twin64 play build/games/%s\n"
               "  ctest --test-dir build\n",
               copying.name, folder, copying.name);
    }
    free(copying.name);
    free(copying.home);
    free(kit);
    return ok;
}

const struct command new_command = {.name = "new",
                                    .operands = "DIR",
                                    .min_operands = 1,
                                    .max_operands = 1,
                                    .summary = "Start a game of your own",
                                    .examples = "twin64 new comet\ntwin64 new maze --from rooms",
                                    .options = {options},
                                    .own_size = sizeof(struct options),
                                    .run = start_game};
