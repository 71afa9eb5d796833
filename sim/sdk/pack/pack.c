#include "pack/pack.h"

#include <ctype.h>
#include <inttypes.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/json.h"
#include "base/lines.h"

#define MAX_BINARY_SIZE 65536
#define MAX_SAVE_NAME 12

struct pack {
    const char *path;
    cJSON *root;
    struct error *error;
    struct pack_findings *findings;
    jmp_buf failed;
    void **owned;
    size_t owned_count;
    size_t owned_capacity;
};

static bool run(struct pack *pack, pack_function *function, void *context)
{
    if (setjmp(pack->failed) != 0) {
        return false;
    }
    function(pack, pack->root, context);
    return true;
}

bool pack_file(const char *path, pack_function *function, void *context,
               struct pack_findings *findings, struct error *error)
{
    struct pack pack = {
        .path = path, .root = json_read(path, error), .error = error, .findings = findings};
    const bool ok = pack.root != NULL && run(&pack, function, context);
    for (size_t at = 0; at < pack.owned_count; ++at) {
        free(pack.owned[at]);
    }
    free((void *)pack.owned);
    cJSON_Delete(pack.root);
    return ok;
}

void pack_fail(struct pack *pack, const cJSON *item, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(pack->error->message, sizeof pack->error->message, format, arguments);
    va_end(arguments);
    pack->error->status = STATUS_BAD_INPUT;
    char *const place = json_path(pack->root, item);
    error_prefix(pack->error, "%s: %s%s", pack->path, place, *place != '\0' ? ": " : "");
    free(place);
    longjmp(pack->failed, 1);
}

void pack_warn(struct pack *pack, const cJSON *item, const char *message)
{
    if (pack->findings != NULL) {
        char *const place = json_path(pack->root, item);
        char *const warning =
            memory_printf("%s: %s%s%s", pack->path, place, *place != '\0' ? ": " : "", message);
        buffer_append(&pack->findings->warnings, warning, strlen(warning) + 1);
        free(warning);
        free(place);
    }
}

static void *own(struct pack *pack, void *memory)
{
    pack->owned = memory_grow((void *)pack->owned, &pack->owned_capacity, pack->owned_count + 1,
                              sizeof memory);
    pack->owned[pack->owned_count++] = memory;
    return memory;
}

void *pack_memory(struct pack *pack, size_t count, size_t size)
{
    return own(pack, memory_new(count, size));
}

/* Spaces, hyphens and underscores in `word` all match an underscore in the list. */
static bool find_word(const char *list, const char *word, size_t *index)
{
    char plain[64];
    const size_t length = strlen(word);
    if (length == 0 || length >= sizeof plain) {
        return false;
    }
    for (size_t at = 0; at < length; ++at) {
        plain[at] = (char)(word[at] == ' ' || word[at] == '-' ? '_' : word[at]);
    }
    for (*index = 0; *list != '\0'; ++*index) {
        const size_t listed = strcspn(list, " ");
        if (listed == length && strncasecmp(list, plain, length) == 0) {
            return true;
        }
        list += listed + (list[listed] == ' ');
    }
    return false;
}

const cJSON *pack_object(struct pack *pack, const cJSON *item, const char *keys)
{
    if (!cJSON_IsObject(item)) {
        pack_fail(pack, item, "expected an object, with keys from: %s", keys);
    }
    for (const cJSON *member = item->child; member != NULL; member = member->next) {
        size_t index = 0;
        if (strcasecmp(member->string, "comment") == 0) {
            continue;
        }
        if (strpbrk(member->string, " -") != NULL || !find_word(keys, member->string, &index)) {
            pack_fail(pack, member, "unknown key; the keys here are: %s", keys);
        }
        if (cJSON_GetObjectItem(item, member->string) != member) {
            pack_fail(pack, member, "this key is given twice");
        }
    }
    return item;
}

const cJSON *pack_optional(const cJSON *object, const char *key)
{
    const cJSON *const member = cJSON_GetObjectItem(object, key);
    return cJSON_IsNull(member) ? NULL : member;
}

const cJSON *pack_member(struct pack *pack, const cJSON *object, const char *key)
{
    const cJSON *const member = pack_optional(object, key);
    if (member == NULL) {
        pack_fail(pack, object, "\"%s\" is missing", key);
    }
    return member;
}

size_t pack_array(struct pack *pack, const cJSON *item, size_t min, size_t max, const char *what)
{
    if (!cJSON_IsArray(item)) {
        pack_fail(pack, item, "expected an array of %s", what);
    }
    const size_t count = (size_t)cJSON_GetArraySize(item);
    if (min == max && count != min) {
        pack_fail(pack, item, "%zu %s, but there must be %zu", count, what, min);
    }
    if (count < min) {
        pack_fail(pack, item, "%zu %s, but there must be at least %zu", count, what, min);
    }
    if (count > max) {
        pack_fail(pack, item, "%zu %s, but there may be %zu at most", count, what, max);
    }
    return count;
}

int64_t pack_number(struct pack *pack, const cJSON *item, int64_t min, int64_t max)
{
    int64_t written = 0;
    double number = item->valuedouble;
    if (cJSON_IsString(item) && text_to_number(item->valuestring, &written)) {
        number = (double)written;
    } else if (!cJSON_IsNumber(item)) {
        pack_fail(pack, item, "expected a number from %" PRId64 " to %" PRId64, min, max);
    }
    if (number < (double)min || number > (double)max || (double)(int64_t)number != number) {
        pack_fail(pack, item, "%.15g is not a whole number from %" PRId64 " to %" PRId64, number,
                  min, max);
    }
    return (int64_t)number;
}

const char *pack_string(struct pack *pack, const cJSON *item)
{
    if (!cJSON_IsString(item)) {
        pack_fail(pack, item, "expected a string");
    }
    return item->valuestring;
}

bool pack_boolean(struct pack *pack, const cJSON *item)
{
    if (!cJSON_IsBool(item)) {
        pack_fail(pack, item, "expected true or false");
    }
    return cJSON_IsTrue(item) != 0;
}

size_t pack_choice(struct pack *pack, const cJSON *item, const char *choices)
{
    size_t index = 0;
    if (!find_word(choices, pack_string(pack, item), &index)) {
        pack_fail(pack, item, "'%s' is not one of: %s", item->valuestring, choices);
    }
    return index;
}

uint8_t pack_colour(struct pack *pack, const cJSON *item)
{
    int64_t number = 0;
    if (!cJSON_IsString(item) || text_to_number(item->valuestring, &number)) {
        return (uint8_t)pack_number(pack, item, 0, 15);
    }
    return (uint8_t)pack_choice(pack, item,
                                "black white red cyan purple green blue yellow orange brown "
                                "light_red dark_grey grey light_green light_blue light_grey");
}

void pack_save_name(struct pack *pack, const cJSON *item, uint8_t name[13])
{
    const char *const text = pack_string(pack, item);
    size_t length = 0;
    for (; length < MAX_SAVE_NAME && isalnum((unsigned char)text[length]); ++length) {
        name[length] = (uint8_t)toupper((unsigned char)text[length]);
    }
    name[length] = 0;
    if (length == 0 || text[length] != '\0') {
        pack_fail(pack, item, "a save's name is 1 to %d letters and digits", MAX_SAVE_NAME);
    }
}

const uint8_t *pack_binary(struct pack *pack, const cJSON *item, size_t *size)
{
    const char *const name = pack_string(pack, item);
    const char *const folder = own(pack, path_folder(pack->path));
    const char *const path = *name == '/' ? name : own(pack, memory_printf("%s/%s", folder, name));
    struct buffer contents;
    struct error error;
    if (!file_read(path, MAX_BINARY_SIZE, &contents, &error)) {
        pack_fail(pack, item, "%s", error.message);
    }
    if (pack->findings != NULL) {
        buffer_append(&pack->findings->files, path, strlen(path) + 1);
    }
    *size = contents.size;
    return own(pack, contents.bytes);
}
