/* Oscar64's .dbj: JSON with the lists "memory", "variables", "functions" and "types". */
#include <stdlib.h>

#include "subject/debug_info.h"

/* -1 if it has no such number, or one that is out of all range. */
static int64_t number_of(const cJSON *item, const char *key)
{
    int64_t number = 0;
    return json_to_number(cJSON_GetObjectItem(item, key), &number) && number <= INT32_MAX &&
                   number >= 0
               ? number
               : -1;
}

static const char *text_of(const cJSON *item, const char *key)
{
    const char *const text = json_text(item, key);
    return text != NULL ? text : "";
}

static const cJSON *first_of(const cJSON *item, const char *key)
{
    const cJSON *const list = cJSON_GetObjectItem(item, key);
    return list != NULL ? list->child : NULL;
}

/* Types are listed in the order of their ids. */
static void read_types(const cJSON *root, struct c_types *types)
{
    for (const cJSON *item = first_of(root, "types"); item != NULL; item = item->next) {
        const char *const kind = text_of(item, "type");
        const int64_t size = number_of(item, "size");
        struct c_type type = {.size = size > 0 && size <= UINT16_MAX ? (uint32_t)size : 0,
                              .is_signed = strcmp(kind, "int") == 0,
                              .element = (size_t)number_of(item, "eid"),
                              .first_member = types->member_count};
        if (type.is_signed || strcmp(kind, "uint") == 0 || strcmp(kind, "bool") == 0 ||
            strcmp(kind, "enum") == 0) {
            type.kind = C_NUMBER;
        } else if (strcmp(kind, "array") == 0) {
            type.kind = C_ARRAY;
        } else if (strcmp(kind, "struct") == 0) {
            type.kind = C_STRUCT;
            for (const cJSON *member = first_of(item, "members"); member; member = member->next) {
                c_types_add_member(types, text_of(member, "name"),
                                   (uint16_t)number_of(member, "offset"),
                                   (size_t)number_of(member, "typeid"));
            }
            type.member_count = types->member_count - type.first_member;
        }
        c_types_add(types, type);
    }
}

/* The compiler's library lies in the folder of the start-up code's crt.c. */
static bool is_library(const cJSON *root, const char *source)
{
    for (const cJSON *item = first_of(root, "memory"); item != NULL; item = item->next) {
        const char *const crt = text_of(item, "source");
        const size_t length = strlen(crt);
        if (length > strlen("crt.c") && strcmp(crt + length - strlen("crt.c"), "crt.c") == 0) {
            return strncmp(source, crt, length - strlen("crt.c")) == 0;
        }
    }
    return false;
}

static void read_functions(struct debug_info *info, const cJSON *root, const char *path)
{
    struct sources *const sources = &info->sources;
    sources->functions =
        memory_new((size_t)cJSON_GetArraySize(cJSON_GetObjectItem(root, "functions")) + 1,
                   sizeof *sources->functions);
    for (const cJSON *item = first_of(root, "functions"); item != NULL; item = item->next) {
        char *const name = memory_printf("%s", text_of(item, "name"));
        sources->functions[sources->function_count++] = name;
        for (const cJSON *line = first_of(item, "lines"); line != NULL; line = line->next) {
            const size_t known = sources->file_count;
            struct source_file *const file = debug_info_file(info, text_of(line, "source"), path);
            if (sources->file_count > known) {
                file->is_games = !is_library(root, file->path);
            }
            debug_info_mark(info, number_of(line, "start"), number_of(line, "end"),
                            (struct source_place){file, name, (uint32_t)number_of(line, "line")});
        }
    }
}

static bool is_own_variable(const cJSON *root, const cJSON *item)
{
    return *text_of(item, "name") != '\0' &&
           !is_library(root, text_of(first_of(item, "references"), "source"));
}

/* Statics may share a name, and another build may keep only one of them, so none can be paired. */
static bool shares_name(const cJSON *root, const cJSON *variable)
{
    const char *const name = text_of(variable, "name");
    for (const cJSON *item = first_of(root, "variables"); item != NULL; item = item->next) {
        if (strcmp(text_of(item, "name"), name) == 0 &&
            number_of(item, "start") != number_of(variable, "start") &&
            is_own_variable(root, item)) {
            return true;
        }
    }
    return false;
}

bool debug_info_from_oscar64(struct debug_info *info, const struct buffer *text, const char *path,
                             struct error *error)
{
    cJSON *const root = json_parse(text, path, error);
    if (root == NULL) {
        return false;
    }
    struct c_types types = {0};
    read_types(root, &types);
    read_functions(info, root, path);
    for (const cJSON *item = first_of(root, "variables"); item != NULL; item = item->next) {
        if (is_own_variable(root, item) && !shares_name(root, item)) {
            debug_info_add_object(info, text_of(item, "name"), number_of(item, "start"),
                                  number_of(item, "end"), &types,
                                  (size_t)number_of(item, "typeid"));
        }
    }
    c_types_free(&types);
    cJSON_Delete(root);
    return true;
}
