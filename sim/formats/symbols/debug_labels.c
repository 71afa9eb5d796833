#include "formats/symbols/debug_labels.h"

#include <stdlib.h>

#include "base/json.h"
#include "formats/symbols/debug_file.h"

#define MAX_SCOPE_DEPTH 16

/* Such as "player.move.". A module's own scope has no name. */
static char *scope_of(const struct debug_file *debug, const char *symbol)
{
    /* A cheap local label has a parent symbol in place of a scope. */
    const char *const parent = debug_record(debug, DEBUG_SYMBOL, debug_number(symbol, "parent"));
    uint32_t id = debug_number(*parent != '\0' ? parent : symbol, "scope");
    char *path = memory_printf("%s", "");
    for (size_t depth = 0; id != DEBUG_NONE && depth < MAX_SCOPE_DEPTH; ++depth) {
        const char *const scope = debug_record(debug, DEBUG_SCOPE, id);
        char *const name = debug_name(scope);
        char *const inner = path;
        path = memory_printf("%.60s%s%s", name, *name != '\0' ? "." : "", inner);
        free(inner);
        free(name);
        id = debug_number(scope, "parent");
    }
    return path;
}

bool labels_from_ld65_debug(struct labels *labels, struct lines *file, struct error *error)
{
    struct debug_file debug = {0};
    bool ok = lines_take_all(file, DEBUG_FILE_MAX_SIZE, &debug.text, error) &&
              debug_file_parse(&debug, file->path, error);
    const struct debug_records *const symbols = &debug.records[DEBUG_SYMBOL];
    for (size_t id = 0; ok && id < symbols->count; ++id) {
        char *const scope = scope_of(&debug, symbols->items[id]);
        char *const name = debug_name(symbols->items[id]);
        /* An import has no value, and so is skipped. */
        ok = labels_add(labels, scope, name, debug_number(symbols->items[id], "val"),
                        symbols->first_line + id, error);
        free(name);
        free(scope);
    }
    debug_file_free(&debug);
    return ok && (labels->count > 0 ||
                  FAIL(error, STATUS_BAD_INPUT, "%s has no symbols: compile and assemble with -g",
                       file->path));
}

bool labels_from_oscar64_debug(struct labels *labels, struct lines *file, struct error *error)
{
    static const char *const lists[] = {"variables", "functions"};
    struct buffer text;
    cJSON *root = NULL;
    bool ok = lines_take_all(file, DEBUG_FILE_MAX_SIZE, &text, error) &&
              (root = json_parse(&text, file->path, error)) != NULL;
    for (size_t at = 0; ok && at < COUNT_OF(lists); ++at) {
        const cJSON *const list = cJSON_GetObjectItem(root, lists[at]);
        for (const cJSON *item = list != NULL ? list->child : NULL; ok && item != NULL;
             item = item->next) {
            const char *const name = json_text(item, "name");
            int64_t start = 0;
            ok = name == NULL || !json_to_number(cJSON_GetObjectItem(item, "start"), &start) ||
                 labels_add(labels, "", name, start, 1, error);
        }
    }
    cJSON_Delete(root);
    free(text.bytes);
    return ok;
}
