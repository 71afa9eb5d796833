/* The names by which one part of a world refers to another. */
#include <ctype.h>

#include "packer.h"

static int plain(char character)
{
    return character == ' ' || character == '-' ? '_' : tolower((unsigned char)character);
}

static bool names_match(const char *a, const char *b)
{
    while (*a != '\0' && plain(*a) == plain(*b)) {
        ++a;
        ++b;
    }
    return *a == '\0' && *b == '\0';
}

bool names_has(const struct names *names, const char *name, uint8_t *number)
{
    for (*number = (uint8_t)names->first; *number < names->count; ++*number) {
        if (names_match(names->names[*number], name)) {
            return true;
        }
    }
    return false;
}

uint8_t names_add(struct world *world, struct names *names, const cJSON *item, const char *name)
{
    uint8_t number = 0;
    if (names_has(names, name, &number)) {
        pack_fail(world->pack, item, "there is already a %s '%s'", names->sort,
                  names->names[number]);
    }
    if (names->count == names->first + names->limit) {
        pack_fail(world->pack, item, "a world may have %zu %ss at most", names->limit, names->sort);
    }
    names->names[names->count] = name;
    return (uint8_t)names->count++;
}

uint8_t names_find(struct world *world, const struct names *names, const cJSON *item)
{
    uint8_t number = 0;
    if (!names_has(names, pack_string(world->pack, item), &number)) {
        pack_fail(world->pack, item, "there is no %s '%s' in \"%ss\"", names->sort,
                  item->valuestring, names->sort);
    }
    return number;
}

uint32_t names_hash(const struct names *names, uint32_t hash)
{
    for (size_t number = names->first; number < names->count; ++number) {
        for (const char *at = names->names[number]; *at != '\0'; ++at) {
            hash = hash_byte(hash, (uint8_t)plain(*at));
        }
        hash = hash_byte(hash, 0);
    }
    return hash_byte(hash, 0);
}

const cJSON *names_section(struct world *world, const char *key)
{
    cJSON *const section = (cJSON *)pack_optional(world->root, key);
    if (section != NULL && !cJSON_IsObject(section)) {
        pack_fail(world->pack, section, "expected an object, with a name for each key");
    }
    /* A comment is a string, which nothing that is named here is. */
    if (cJSON_IsString(cJSON_GetObjectItem(section, "comment"))) {
        cJSON_DeleteItemFromObject(section, "comment");
    }
    return section;
}
