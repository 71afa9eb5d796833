/*
 * JSON files, read through cJSON with errors that give the line, and paths that name an item. As
 * people type them, they may also have comments, a comma after the last item, and hex numbers.
 */
#ifndef SIM_BASE_JSON_H
#define SIM_BASE_JSON_H

#include <stdint.h>
#include <stdio.h>

#include <cJSON.h>

#include "base/memory.h"

#define JSON_MAX_SIZE (16 << 20)

/* Refuses an object that has a key twice. */
cJSON *json_read(const char *path, struct error *error);
cJSON *json_parse(const struct buffer *contents, const char *path, struct error *error);

/* Such as "rooms[2].exits.left"; empty for the root. */
char *json_path(const cJSON *root, const cJSON *item);

/* A whole number, or a string that text_to_number takes for one. False for NULL. */
bool json_to_number(const cJSON *item, int64_t *number);

/* A parsed file, for messages about its items. */
struct json_file {
    const char *path;
    cJSON *root;
};

/* Puts the file and the item's path before an error's message. Returns false. */
bool json_locate(const struct json_file *file, const cJSON *item, struct error *error);
#define JSON_FAIL(file, item, error, ...) \
    (error_set(error, STATUS_BAD_INPUT, __VA_ARGS__), json_locate(file, item, error), false)

bool json_get_number(const struct json_file *file, const cJSON *item, int64_t min, int64_t max,
                     int64_t *number, struct error *error);

/* The same for an object's member, in any letter case. If there is none, `number` is left alone. */
bool json_get_optional_number(const struct json_file *file, const cJSON *object, const char *key,
                              int64_t min, int64_t max, int64_t *number, struct error *error);

/* Adds a member, unless the text is NULL. */
void json_add_text(cJSON *object, const char *key, const char *text);

/* A member's text; NULL if there is no such member, or it is no string. */
static inline const char *json_text(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
}

/* Prints the tree as valid UTF-8, and a new line, and deletes it. */
void json_print(cJSON *root, FILE *file);

#endif
