#include "app/cli/session.h"
#include "base/folder.h"
#include "base/json.h"

static bool list(const struct arguments *arguments, struct error *error)
{
    const bool is_json = arguments->shared.json;
    cJSON *const root = cJSON_CreateObject();
    cJSON *const games = cJSON_AddArrayToObject(root, "games");
    char **const names = game_bundled_names();
    bool ok = true;
    for (char **name = names; ok && *name != NULL; ++name) {
        struct game game;
        ok = game_open(&game, *name, NULL, error);
        if (ok && is_json) {
            cJSON *const item = cJSON_CreateObject();
            cJSON_AddStringToObject(item, "name", game.name);
            cJSON_AddStringToObject(item, "summary", game.summary);
            cJSON_AddStringToObject(item, "module", game.path);
            cJSON_AddItemToArray(games, item);
        } else if (ok) {
            printf("%-10s %s\n", game.name, game.summary);
        }
        game_close(&game);
    }
    folder_free_list(names);
    if (ok && is_json) {
        json_print(root, stdout);
    } else {
        cJSON_Delete(root);
    }
    return ok;
}

const struct command list_command = {.name = "list",
                                     .operands = "",
                                     .summary = "List the bundled games",
                                     .examples = "twin64 list",
                                     .options = {json_option},
                                     .run = list};
