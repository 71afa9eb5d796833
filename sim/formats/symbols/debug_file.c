#include "formats/symbols/debug_file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"

static const char *const kind_names[DEBUG_KIND_COUNT] = {
    [DEBUG_FILE] = "file\t",   [DEBUG_LINE] = "line\t",   [DEBUG_MODULE] = "mod\t",
    [DEBUG_SCOPE] = "scope\t", [DEBUG_SEGMENT] = "seg\t", [DEBUG_SPAN] = "span\t",
    [DEBUG_SYMBOL] = "sym\t"};

/* False for a record that is out of its order. */
static bool take_record(struct debug_file *file, const char *text, size_t line)
{
    for (size_t kind = 0; kind < DEBUG_KIND_COUNT; ++kind) {
        const size_t length = strlen(kind_names[kind]);
        struct debug_records *const records = &file->records[kind];
        if (strncmp(text, kind_names[kind], length) == 0) {
            records->items = memory_grow(records->items, &records->capacity, records->count + 1,
                                         sizeof *records->items);
            records->first_line = line - records->count;
            records->items[records->count++] = text + length;
            return debug_number(text + length, "id") == records->count - 1;
        }
    }
    return true;
}

bool debug_file_read(struct debug_file *file, const char *path, struct error *error)
{
    *file = (struct debug_file){0};
    return file_read(path, DEBUG_FILE_MAX_SIZE, &file->text, error) &&
           debug_file_parse(file, path, error);
}

bool debug_file_parse(struct debug_file *file, const char *path, struct error *error)
{
    size_t number = 1;
    for (char *text = (char *)file->text.bytes; *text != '\0'; ++number) {
        char *const end = text + strcspn(text, "\r\n");
        char *const next = end + strspn(end, "\r\n");
        if (*end == '\0' && strncmp(text, "sym\t", 4) == 0 && strstr(text, ",type=") == NULL) {
            return FAIL(error, STATUS_BAD_INPUT, "%s:%zu: the file is cut off", path, number);
        }
        *end = '\0';
        if (!take_record(file, text, number)) {
            return FAIL(error, STATUS_BAD_INPUT, "%s:%zu: a record is out of order", path, number);
        }
        text = next;
    }
    return true;
}

void debug_file_free(struct debug_file *file)
{
    for (size_t kind = 0; kind < DEBUG_KIND_COUNT; ++kind) {
        free(file->records[kind].items);
    }
    free(file->text.bytes);
}

const char *debug_record(const struct debug_file *file, enum debug_kind kind, uint32_t id)
{
    return id < file->records[kind].count ? file->records[kind].items[id] : "";
}

const char *debug_value(const char *record, const char *key)
{
    const size_t length = strlen(key);
    bool is_quoted = false;
    for (const char *at = record; *at != '\0'; ++at) {
        is_quoted ^= *at == '"';
        if (!is_quoted && (at == record || at[-1] == ',') && strncmp(at, key, length) == 0 &&
            at[length] == '=') {
            return at + length + 1;
        }
    }
    return NULL;
}

uint32_t debug_next_number(const char **list)
{
    if (*list == NULL || !isdigit((unsigned char)**list)) {
        return DEBUG_NONE;
    }
    char *end = NULL;
    const unsigned long number = strtoul(*list, &end, 0);
    *list = *end == '+' ? end + 1 : NULL;
    return number < DEBUG_NONE ? (uint32_t)number : DEBUG_NONE;
}

uint32_t debug_number(const char *record, const char *key)
{
    const char *value = debug_value(record, key);
    return debug_next_number(&value);
}

char *debug_name(const char *record)
{
    const char *const value = debug_value(record, "name");
    const char *const name = value != NULL && *value == '"' ? value + 1 : "";
    return memory_printf("%.*s", (int)strcspn(name, "\""), name);
}
