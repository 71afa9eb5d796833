#include "base/json.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/lines.h"
#include "base/text.h"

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

static size_t string_length(const char *text)
{
    size_t length = 1;
    while (text[length] != '\0' && text[length] != '"') {
        length += text[length] == '\\' && text[length + 1] != '\0' ? 2 : 1;
    }
    return length + (text[length] == '"');
}

/* Of a comment or a no-break space; otherwise 0. */
static size_t filler_length(const char *text)
{
    if (text[0] == '/' && text[1] == '*') {
        const char *const end = strstr(text + 2, "*/");
        return end != NULL ? (size_t)(end + 2 - text) : strlen(text);
    }
    if (text[0] == '/' && text[1] == '/') {
        return strcspn(text, "\r\n");
    }
    return text[0] == '\xC2' && text[1] == '\xA0' ? 2 : 0;
}

/* Appends one token, with a hex number in decimal. Returns how long it was. */
static size_t take_token(const char *text, struct buffer *strict)
{
    size_t length = *text == '"' ? string_length(text) : 1;
    if (*text == '$' || isalnum((unsigned char)*text)) {
        while (isalnum((unsigned char)text[length])) {
            ++length;
        }
    }
    char word[16];
    int64_t number = 0;
    if (length > 1 && length < sizeof word &&
        (*text == '$' || (*text == '0' && tolower((unsigned char)text[1]) == 'x'))) {
        snprintf(word, sizeof word, "%.*s", (int)length, text);
        if (text_to_number(word, &number)) {
            buffer_print(strict, "%" PRId64, number);
            return length;
        }
    }
    buffer_append(strict, text, length);
    return length;
}

/* What was typed, as the JSON that cJSON takes. Every line stays where it was. */
static struct buffer make_strict(const char *text)
{
    struct buffer strict = {0};
    size_t comma = 0; /* the place of one that only blanks have followed */
    while (*text != '\0') {
        const size_t filler = filler_length(text);
        if (filler > 0 || isspace((unsigned char)*text)) {
            for (const char *const end = text + (filler > 0 ? filler : 1); text < end; ++text) {
                buffer_append(&strict, *text == '\r' || *text == '\n' ? text : " ", 1);
            }
            continue;
        }
        if (comma != 0 && (*text == ']' || *text == '}')) {
            strict.bytes[comma] = ' ';
        }
        comma = *text == ',' ? strict.size : 0;
        text += take_token(text, &strict);
    }
    buffer_append(&strict, "", 1);
    return strict;
}

static void explain_syntax(const char *text, const char *stop, struct error *error)
{
    size_t line = 1;
    for (const char *at = text; at < stop; ++at) {
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    }
    const bool is_in_string = stop > text && stop[-1] == '"' && strchr(stop, '"') == NULL;
    if (stop[strspn(stop, " \t\r\n")] == '\0' || is_in_string) {
        error_set(error, STATUS_BAD_INPUT,
                  "%zu: the JSON ends too soon: the file seems to be cut off", line);
    } else {
        const size_t shown = strcspn(stop, "\r\n");
        error_set(error, STATUS_BAD_INPUT,
                  "%zu: not valid JSON at '%.*s' (look for a missing or extra comma, quote or "
                  "bracket; the limit on nesting is %d)",
                  line, shown < 24 ? (int)shown : 24, stop, CJSON_NESTING_LIMIT);
    }
}

cJSON *json_parse(const struct buffer *contents, const char *path, struct error *error)
{
    const char *const text = (const char *)contents->bytes;
    if (strlen(text) != contents->size) {
        error_set(error, STATUS_BAD_INPUT, "%s:1: %s", path, TEXT_HAS_ZERO);
        return NULL;
    }
    const struct buffer strict = make_strict(text);
    const char *const first = (const char *)strict.bytes;
    const char *stop = first;
    cJSON *const root = cJSON_ParseWithLengthOpts(first, strict.size, &stop, true);
    if (root == NULL) {
        explain_syntax(first, stop, error);
        error_prefix(error, "%s:", path);
    }
    free(strict.bytes);
    if (root == NULL) {
        return NULL;
    }
    const cJSON *const repeated = find_repeated_key(root);
    if (repeated != NULL) {
        error_set(error, STATUS_BAD_INPUT, "this key is given twice");
        json_locate(&(struct json_file){path, root}, repeated, error);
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
    cJSON *const root = json_parse(&text, path, error);
    free(text.bytes);
    return root;
}

bool json_locate(const struct json_file *file, const cJSON *item, struct error *error)
{
    char *const place = json_path(file->root, item);
    error_prefix(error, "%s: %.200s%s", file->path, place, *place != '\0' ? ": " : "");
    free(place);
    return false;
}

bool json_to_number(const cJSON *item, int64_t *number)
{
    static const double most_exact = 1e15;
    if (cJSON_IsString(item)) {
        return text_to_number(item->valuestring, number);
    }
    if (!cJSON_IsNumber(item) || item->valuedouble < -most_exact ||
        item->valuedouble > most_exact) {
        return false;
    }
    *number = (int64_t)item->valuedouble;
    return (double)*number == item->valuedouble;
}

bool json_get_number(const struct json_file *file, const cJSON *item, int64_t min, int64_t max,
                     int64_t *number, struct error *error)
{
    int64_t found = 0;
    if (!json_to_number(item, &found) || found < min || found > max) {
        return JSON_FAIL(file, item, error, "expected a whole number from %" PRId64 " to %" PRId64,
                         min, max);
    }
    *number = found;
    return true;
}

bool json_get_optional_number(const struct json_file *file, const cJSON *object, const char *key,
                              int64_t min, int64_t max, int64_t *number, struct error *error)
{
    const cJSON *const item = cJSON_GetObjectItem(object, key);
    return item == NULL || json_get_number(file, item, min, max, number, error);
}

void json_add_text(cJSON *object, const char *key, const char *text)
{
    if (text != NULL) {
        cJSON_AddStringToObject(object, key, text);
    }
}

void json_print(cJSON *root, FILE *file)
{
    char *const text = cJSON_Print(root);
    text_write(text, strlen(text), TEXT_PLAIN, file);
    fputc('\n', file);
    cJSON_free(text);
    cJSON_Delete(root);
}
