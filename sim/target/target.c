#include "target/target.h"

#include <string.h>
#include <strings.h>

#include "target/builtin.h"

static const struct target_type *const types[] = {&host_target, &builtin_target, &vice_target,
                                                  &stella_target};

bool target_is_foreign(const struct game *game, const char *name)
{
    for (size_t at = 0; name != NULL && at < COUNT_OF(types); ++at) {
        if (strcasecmp(name, types[at]->name) == 0) {
            return types[at] != &host_target && (types[at] == &stella_target) == game_is_c64(game);
        }
    }
    return false;
}

const struct target_type *target_find(const struct game *game, const char *name,
                                      struct error *error)
{
    if (target_is_foreign(game, name)) {
        game_refuse(game, name,
                    game_is_c64(game) ? "its emulator is vice" : "its emulator is stella", error);
        return NULL;
    }
    if (!game_is_c64(game) && (name == NULL || strcasecmp(name, "emulator") == 0)) {
        return &stella_target;
    }
    if (name == NULL || strcasecmp(name, "emulator") == 0) {
        return name == NULL ? &builtin_target : &vice_target;
    }
    char names[128] = "";
    for (size_t at = 0; at < COUNT_OF(types); ++at) {
        if (strcasecmp(name, types[at]->name) == 0) {
            return types[at];
        }
        const size_t length = strlen(names);
        snprintf(names + length, sizeof names - length, "%s%s", at ? ", " : "", types[at]->name);
    }
    error_set(error, STATUS_BAD_INPUT, "no target '%s': the targets are %s", name, names);
    return NULL;
}
