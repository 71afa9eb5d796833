/* JSON files, read through cJSON with errors that give the line, and paths that name an item. */
#ifndef SIM_BASE_JSON_H
#define SIM_BASE_JSON_H

#include <stdio.h>

#include <cJSON.h>

#include "base/error.h"

#define JSON_MAX_SIZE (16 << 20)

/* `text` ends with a zero after `size` bytes. Refuses an object that has a key twice. */
cJSON *json_parse(const char *text, size_t size, const char *path, struct error *error);
cJSON *json_read(const char *path, struct error *error);

/* Such as "rooms[2].exits.left"; empty for the root. */
char *json_path(const cJSON *root, const cJSON *item);

/* Prints the tree and a new line, and deletes it. */
void json_print(cJSON *root, FILE *file);

#endif
