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

/* Sets a bad-input error that begins with the file and the item's path. */
void json_error(const struct json_file *file, const cJSON *item, struct error *error,
                const char *format, ...) PRINTF_LIKE(4, 5);
#define JSON_FAIL(...) (json_error(__VA_ARGS__), false)

/* The same for an error that is set already. Returns false. */
bool json_locate(const struct json_file *file, const cJSON *item, struct error *error);

bool json_get_number(const struct json_file *file, const cJSON *item, int64_t min, int64_t max,
                     int64_t *number, struct error *error);

/* The same for an object's member, in any letter case. If there is none, `number` is left alone. */
bool json_get_optional_number(const struct json_file *file, const cJSON *object, const char *key,
                              int64_t min, int64_t max, int64_t *number, struct error *error);

/* Prints the tree as valid UTF-8, and a new line, and deletes it. */
void json_print(cJSON *root, FILE *file);

#endif
