/*
 * Reading an author's JSON. A packer is straight-line code: whatever is wrong with an item ends the
 * packing there, with a message that names the file, the item's JSON path and the cause.
 *
 * Keys and names match in any letter case. A number may also be written "$1F" or "0x1F".
 */
#ifndef SIM_SDK_PACK_PACK_H
#define SIM_SDK_PACK_PACK_H

#include <stddef.h>
#include <stdint.h>

#include <cJSON.h>

#include "base/memory.h"

struct pack;

/* A game's own packer, linked into its module: fills the game's `data`, which starts zeroed. */
void game_pack(struct pack *pack, const cJSON *root);

typedef void pack_function(struct pack *pack, const cJSON *root, void *context);

/* What a packing finds besides the data. Each path and each warning has a zero after it. */
struct pack_findings {
    struct buffer files; /* that the JSON names */
    struct buffer warnings;
};

/* `findings` may be NULL. */
bool pack_file(const char *path, pack_function *function, void *context,
               struct pack_findings *findings, struct error *error);

_Noreturn void pack_fail(struct pack *pack, const cJSON *item, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* For what is allowed but is probably a mistake. The packing goes on. */
void pack_warn(struct pack *pack, const cJSON *item, const char *message);

/* Zeroed memory that lasts until the packing ends. */
void *pack_memory(struct pack *pack, size_t count, size_t size);

/* An object with no key but those in `keys`, a list separated by spaces, and "comment". */
const cJSON *pack_object(struct pack *pack, const cJSON *item, const char *keys);
const cJSON *pack_member(struct pack *pack, const cJSON *object, const char *key);
const cJSON *pack_optional(const cJSON *object, const char *key); /* NULL if absent or null */

/* Returns the length. `what` names the elements, in the plural. */
size_t pack_array(struct pack *pack, const cJSON *item, size_t min, size_t max, const char *what);

int64_t pack_number(struct pack *pack, const cJSON *item, int64_t min, int64_t max);
const char *pack_string(struct pack *pack, const cJSON *item);
bool pack_boolean(struct pack *pack, const cJSON *item);

/* A string's place in `choices`, a list separated by spaces. */
size_t pack_choice(struct pack *pack, const cJSON *item, const char *choices);

/* 0-15, or a name such as "light blue". */
uint8_t pack_colour(struct pack *pack, const cJSON *item);

/* A name for storage.h: 1 to 12 letters and digits. It writes them as capitals, and a zero. */
void pack_save_name(struct pack *pack, const cJSON *item, uint8_t name[13]);

/* The contents of the file that a string names, relative to the JSON file. */
const uint8_t *pack_binary(struct pack *pack, const cJSON *item, size_t *size);

/* A member that is a number from min to max. */
static inline uint8_t pack_byte(struct pack *pack, const cJSON *object, const char *key,
                                uint8_t min, uint8_t max)
{
    return (uint8_t)pack_number(pack, pack_member(pack, object, key), min, max);
}

/* These three are for a member that may be absent. */
static inline int64_t pack_number_or(struct pack *pack, const cJSON *object, const char *key,
                                     int64_t min, int64_t max, int64_t otherwise)
{
    const cJSON *const item = pack_optional(object, key);
    return item != NULL ? pack_number(pack, item, min, max) : otherwise;
}

static inline uint8_t pack_byte_or(struct pack *pack, const cJSON *object, const char *key,
                                   uint8_t min, uint8_t max, uint8_t otherwise)
{
    return (uint8_t)pack_number_or(pack, object, key, min, max, otherwise);
}

static inline bool pack_flag(struct pack *pack, const cJSON *object, const char *key)
{
    const cJSON *const item = pack_optional(object, key);
    return item != NULL && pack_boolean(pack, item);
}

#endif
