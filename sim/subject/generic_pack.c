#include "subject/generic_pack.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

struct filling {
    struct pack *pack;
    const struct field *field;
    uint8_t *image;
    uint32_t count;   /* elements filled so far */
    uint32_t row_end; /* within a row of an ARRAY_2D; else UINT32_MAX */
};

static void put(struct filling *filling, const cJSON *item, int64_t value)
{
    if (filling->count == filling->row_end) {
        pack_fail(filling->pack, item, "too much data: a row of %s holds %" PRIu32 " values",
                  filling->field->name, filling->field->columns);
    }
    if (filling->count == filling->field->count) {
        pack_fail(filling->pack, item, "too much data: %s holds %" PRIu32 " values",
                  filling->field->name, filling->field->count);
    }
    field_set(filling->field, filling->count++, value, filling->image);
}

static void put_number(struct filling *filling, const cJSON *item)
{
    const struct field *const field = filling->field;
    put(filling, item, pack_number(filling->pack, item, field_min(field), field_max(field)));
}

static void put_string(struct filling *filling, const cJSON *item, size_t size)
{
    for (size_t at = 0; at < size; ++at) {
        const uint8_t character = (uint8_t)item->valuestring[at];
        if (character > 126) {
            pack_fail(filling->pack, item, "character %zu is not ASCII", at + 1);
        }
        put(filling, item, character);
    }
}

static void put_file(struct filling *filling, const cJSON *item)
{
    struct pack *const pack = filling->pack;
    size_t size = 0;
    const uint8_t *const bytes =
        pack_binary(pack, pack_member(pack, pack_object(pack, item, "file"), "file"), &size);
    for (size_t at = 0; at < size; ++at) {
        put(filling, item, bytes[at]);
    }
}

static void put_elements(struct filling *filling,
                         const cJSON *array) /* NOLINT(misc-no-recursion) */
{
    for (const cJSON *item = array->child; item != NULL; item = item->next) {
        if (cJSON_IsArray(item)) {
            put_elements(filling, item);
        } else {
            put_number(filling, item);
        }
    }
}

/* Each row is an array or, of bytes, a string, and may stop short. A string that fills it has no
 * zero. */
static void put_rows(struct filling *filling, const cJSON *rows)
{
    const struct field *const field = filling->field;
    pack_array(filling->pack, rows, 0, field->count / field->columns, "rows");
    for (const cJSON *row = rows->child; row != NULL; row = row->next) {
        filling->row_end = filling->count + field->columns;
        if (field->width == 1 && cJSON_IsString(row)) {
            put_string(filling, row, strlen(row->valuestring));
        } else {
            pack_array(filling->pack, row, 0, SIZE_MAX, "numbers");
            put_elements(filling, row);
        }
        filling->count = filling->row_end;
    }
}

static void fill_field(struct filling *filling, const cJSON *item)
{
    const bool holds_bytes = filling->field->width == 1;
    if (!filling->field->is_array) {
        put_number(filling, item);
    } else if (holds_bytes && cJSON_IsObject(item)) {
        put_file(filling, item);
    } else if (filling->field->columns != 0) {
        put_rows(filling, item);
    } else if (holds_bytes && cJSON_IsString(item)) {
        put_string(filling, item, strlen(item->valuestring) + 1);
    } else {
        pack_array(filling->pack, item, 0, SIZE_MAX, "numbers");
        put_elements(filling, item);
    }
}

static const char *member_name(const struct field *field)
{
    const size_t length = strlen(field->group);
    return field->name[length] == '_' ? field->name + length + 1 : NULL;
}

/* The keys of one STRUCTS entry's objects or, with no `group`, of the whole file. */
static const char *list_keys(struct pack *pack, const struct layout *layout, const char *group)
{
    char *const keys = pack_memory(pack, layout->field_count + 1, FIELD_NAME_SIZE);
    size_t length = 0;
    for (size_t at = 0; at < layout->field_count; ++at) {
        const struct field *const field = &layout->fields[at];
        if (group != NULL ? strcmp(field->group, group) == 0
                          : at == 0 || strcmp(field->group, field[-1].group) != 0) {
            length +=
                (size_t)snprintf(keys + length, FIELD_NAME_SIZE + 1, "%s%s", length > 0 ? " " : "",
                                 group != NULL ? member_name(field) : field->group);
        }
    }
    return keys;
}

static void fill_member(struct filling *filling, const cJSON *array, const struct layout *layout)
{
    struct pack *const pack = filling->pack;
    const char *const keys = list_keys(pack, layout, filling->field->group);
    pack_array(pack, array, 0, filling->field->count, "objects");
    for (const cJSON *item = array->child; item != NULL; item = item->next) {
        put_number(filling,
                   pack_member(pack, pack_object(pack, item, keys), member_name(filling->field)));
    }
}

void pack_generic(struct pack *pack, const cJSON *root, const struct layout *layout,
                  uint8_t *image) /* NOLINT(readability-non-const-parameter) */
{
    /* C has no empty structs, so a game with no GAME_DATA has this one field. */
    if (strcmp(layout->fields[0].name, "no_data") == 0) {
        if (!cJSON_IsObject(root) || root->child != NULL) {
            pack_fail(pack, root, "the game has no GAME_DATA for this file to fill");
        }
        return;
    }
    pack_object(pack, root, list_keys(pack, layout, NULL));
    for (size_t at = 0; at < layout->field_count; ++at) {
        struct filling filling = {pack, &layout->fields[at], image, 0, UINT32_MAX};
        const cJSON *const item = pack_member(pack, root, filling.field->group);
        if (member_name(filling.field) != NULL) {
            fill_member(&filling, item, layout);
        } else {
            fill_field(&filling, item);
        }
    }
}
