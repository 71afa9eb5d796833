#include "target/stella/find.h"

#include <stdlib.h>

#include "base/process.h"

char *stella_find(const char *program, struct error *error)
{
    if (!STELLA_CAN_RUN) {
        error_set(error, STATUS_NO_TOOL,
                  "twin64 cannot run Stella on macOS, where it ignores -basedir: it would not read "
                  "twin64's script, and would change your own settings");
        return NULL;
    }
    const char *const named = program != NULL ? program : getenv("TWIN64_STELLA");
    const bool is_named = named != NULL && *named != '\0';
    char *const found = process_find(is_named ? named : "stella");
    if (found == NULL && is_named) {
        error_set(error, STATUS_NO_TOOL, "cannot run Stella as '%s': there is no such program",
                  named);
    } else if (found == NULL) {
        error_set(error, STATUS_NO_TOOL,
                  "stella is not on PATH: install it, or name it with --stella or TWIN64_STELLA");
    }
    return found;
}
