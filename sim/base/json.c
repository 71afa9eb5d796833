#include "base/json.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"

char *json_path(const cJSON *root, const cJSON *item) /* NOLINT(misc-no-recursion) */
{
    if (root == item) {
        return memory_printf("%s", "");
    }
    int index = 0;
    for (const cJSON *child = root->child; child != NULL; child = child->next, ++index) {
        char *const rest = json_path(child, item);
        if (rest != NULL) {
            const char *const dot = *rest == '\0' || cJSON_IsArray(child) ? "" : ".";
            char *const path = cJSON_IsArray(root)
                                   ? memory_printf("[%d]%s%s", index, dot, rest)
                                   : memory_printf("%s%s%s", child->string, dot, rest);
            free(rest);
            return path;
        }
    }
    return NULL;
}

static int by_key(const void *left, const void *right)
{
    return strcmp((*(const cJSON *const *)left)->string, (*(const cJSON *const *)right)->string);
}

/* cJSON would keep both and find only the first, so that an author's edit could go unseen. */
static const cJSON *find_repeated_key(const cJSON *item) /* NOLINT(misc-no-recursion) */
{
    const cJSON *repeated = NULL;
    if (cJSON_IsObject(item)) {
        const cJSON **const members = memory_new((size_t)cJSON_GetArraySize(item), sizeof(cJSON *));
        size_t count = 0;
        for (const cJSON *child = item->child; child != NULL; child = child->next) {
            members[count++] = child;
        }
        qsort((void *)members, count, sizeof(cJSON *), by_key);
        for (size_t at = 1; at < count && repeated == NULL; ++at) {
            repeated = by_key(&members[at - 1], &members[at]) == 0 ? members[at] : NULL;
        }
        free((void *)members);
    }
    for (const cJSON *child = item->child; child != NULL && !repeated; child = child->next) {
        repeated = find_repeated_key(child);
    }
    return repeated;
}

static void explain_syntax(const char *text, size_t size, const char *stop, struct error *error)
{
    size_t line = 1;
    for (const char *at = text; at < stop; ++at) {
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    }
    if (strlen(text) != size) {
        error_set(error, STATUS_BAD_INPUT, "1: this is not UTF-8 text: it holds a zero byte");
    } else if (stop[strspn(stop, " \t\r\n")] == '\0') {
        error_set(error, STATUS_BAD_INPUT, "%zu: the JSON ends too soon", line);
    } else {
        const size_t shown = strcspn(stop, "\r\n");
        error_set(error, STATUS_BAD_INPUT,
                  "%zu: not valid JSON at '%.*s' (look for a missing or spare comma, quote or "
                  "bracket; the limit on nesting is %d)",
                  line, shown < 24 ? (int)shown : 24, stop, CJSON_NESTING_LIMIT);
    }
}

cJSON *json_parse(const char *text, size_t size, const char *path, struct error *error)
{
    const char *stop = text;
    cJSON *const root = cJSON_ParseWithLengthOpts(text, size + 1, &stop, true);
    if (root == NULL) {
        explain_syntax(text, size, stop, error);
        error_prefix(error, "%s:", path);
        return NULL;
    }
    const cJSON *const repeated = find_repeated_key(root);
    if (repeated != NULL) {
        char *const place = json_path(root, repeated);
        error_set(error, STATUS_BAD_INPUT, "%s: %s: this key is given twice", path, place);
        free(place);
        cJSON_Delete(root);
        return NULL;
    }
    return root;
}

cJSON *json_read(const char *path, struct error *error)
{
    struct buffer text;
    if (!file_read(path, JSON_MAX_SIZE, &text, error)) {
        return NULL;
    }
    cJSON *const root = json_parse((const char *)text.bytes, text.size, path, error);
    free(text.bytes);
    return root;
}

void json_print(cJSON *root, FILE *file)
{
    char *const text = cJSON_Print(root);
    fprintf(file, "%s\n", text);
    cJSON_free(text);
    cJSON_Delete(root);
}
