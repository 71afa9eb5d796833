#include "target/target.h"

#include <string.h>
#include <strings.h>

#include "target/builtin.h"

static const struct target_type *const types[] = {&host_target, &builtin_target, &vice_target,
                                                  &stella_target};

static const struct target_type *named(const char *name)
{
    for (size_t at = 0; name != NULL && at < COUNT_OF(types); ++at) {
        if (strcasecmp(name, types[at]->name) == 0) {
            return types[at];
        }
    }
    return NULL;
}

bool target_is_foreign(const struct game *game, const char *name)
{
    const struct target_type *const type = named(name);
    return type != NULL && type != &host_target && (type == &stella_target) == game_is_c64(game);
}

const struct target_type *target_find(const struct game *game, const char *name,
                                      struct error *error)
{
    const struct target_type *const emulator = game_is_c64(game) ? &vice_target : &stella_target;
    if (name == NULL) {
        return game_is_c64(game) ? &builtin_target : emulator;
    }
    if (strcasecmp(name, "emulator") == 0) {
        return emulator;
    }
    if (target_is_foreign(game, name)) {
        game_refuse(game, name,
                    game_is_c64(game) ? "its emulator is vice" : "its emulator is stella", error);
        return NULL;
    }
    const struct target_type *const type = named(name);
    if (type == NULL) {
        char names[128] = "";
        for (size_t at = 0; at < COUNT_OF(types); ++at) {
            const size_t length = strlen(names);
            snprintf(names + length, sizeof names - length, "%s%s", at ? ", " : "",
                     types[at]->name);
        }
        error_set(error, STATUS_BAD_INPUT, "no target '%s': the targets are %s", name, names);
    }
    return type;
}
