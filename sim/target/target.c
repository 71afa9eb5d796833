#include "target/target.h"

#include <string.h>
#include <strings.h>

static const struct target_type *const types[] = {&host_target, &vice_target};

const struct target_type *target_find(const struct game *game, const char *name,
                                      struct error *error)
{
    (void)game;
    if (name == NULL || strcasecmp(name, "emulator") == 0) {
        return &vice_target;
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
