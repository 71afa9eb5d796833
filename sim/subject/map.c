#include "subject/map.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

enum {
    MAX_BINARY_WIDTH = 4
};

/* One line of the map. Each number is 0 where it is not given. */
struct entry {
    const char *key;
    const cJSON *item; /* NULL if it comes of a label's name alone */
    uint16_t places[VARIABLE_MAX_WIDTH];
    uint8_t place_count; /* more than one: a place for each byte, the lowest first */
    int64_t width;
    int64_t count;
    int64_t stride;
    const cJSON *is_signed;
    const cJSON *form;
};

struct builder {
    struct map *map;
    const struct json_file *file;
    const struct labels *labels;
    const struct game *game;
    struct entry *entries;
    size_t entry_count;
    bool has_label[C64_MEMORY_SIZE + 2];
    bool begins_entry[C64_MEMORY_SIZE];
};

static bool read_places(const struct builder *builder, const cJSON *item, struct entry *entry,
                        struct error *error)
{
    const bool is_list = cJSON_IsArray(item);
    if (is_list && (item->child == NULL || cJSON_GetArraySize(item) > VARIABLE_MAX_WIDTH)) {
        return JSON_FAIL(builder->file, item, error, "expected 1 to %d labels", VARIABLE_MAX_WIDTH);
    }
    for (const cJSON *place = is_list ? item->child : item; place != NULL;
         place = is_list ? place->next : NULL) {
        uint16_t *const address = &entry->places[entry->place_count++];
        int64_t number = 0;
        if (cJSON_IsString(place)) {
            if (!labels_resolve(builder->labels, place->valuestring, address, error)) {
                return json_locate(builder->file, place, error);
            }
        } else if (json_to_number(place, &number) && number >= 0 && number <= UINT16_MAX) {
            *address = (uint16_t)number;
        } else {
            return JSON_FAIL(builder->file, place, error, "expected a label or an address");
        }
    }
    return true;
}

static bool read_entry(const struct builder *builder, const cJSON *item, struct entry *entry,
                       struct error *error)
{
    const struct json_file *const file = builder->file;
    *entry = (struct entry){item->string != NULL ? item->string : item->valuestring, .item = item};
    if (entry->key == NULL) {
        return JSON_FAIL(file, item, error, "expected a label");
    }
    if (!cJSON_IsObject(item)) {
        return read_places(builder, item, entry, error);
    }
    const cJSON *const label = cJSON_GetObjectItem(item, "label");
    entry->is_signed = cJSON_GetObjectItem(item, "signed");
    entry->form = cJSON_GetObjectItem(item, "form");
    if (!json_get_optional_number(file, item, "width", 1, VARIABLE_MAX_WIDTH, &entry->width,
                                  error) ||
        !json_get_optional_number(file, item, "count", 1, UINT16_MAX, &entry->count, error) ||
        !json_get_optional_number(file, item, "stride", 1, UINT16_MAX, &entry->stride, error)) {
        return false;
    }
    const int known = 1 + (entry->is_signed != NULL) + (entry->form != NULL) + (entry->width > 0) +
                      (entry->count > 0) + (entry->stride > 0);
    if (label == NULL || cJSON_GetArraySize(item) != known ||
        (entry->is_signed != NULL && !cJSON_IsBool(entry->is_signed))) {
        return JSON_FAIL(
            file, item, error,
            "expected \"label\", and any of \"width\", \"count\", \"stride\", \"form\" "
            "and \"signed\" (true or false)");
    }
    return read_places(builder, label, entry, error);
}

static bool read_entries(struct builder *builder, struct error *error)
{
    const cJSON *const root = builder->file->root;
    if (root->child == NULL || cJSON_GetArraySize(root) > MAP_MAX_ENTRIES) {
        return JSON_FAIL(builder->file, root, error,
                         "expected 1 to %d pairs of a field and a label, as in {\"x\": \"px\"}",
                         MAP_MAX_ENTRIES);
    }
    for (const cJSON *item = root->child; item != NULL; item = item->next) {
        const bool is_comment = item->string != NULL && strcasecmp(item->string, "comment") == 0;
        if (!is_comment &&
            !read_entry(builder, item, &builder->entries[builder->entry_count++], error)) {
            return false;
        }
    }
    return true;
}

static bool add_named_entry(struct builder *builder, const char *key, const char *label,
                            struct error *error)
{
    struct entry *const entry = &builder->entries[builder->entry_count++];
    *entry = (struct entry){key, .place_count = 1};
    return labels_find(builder->labels, label, entry->places, error);
}

/* With no map file: all of a twin64 build, or each field that has a label of its own name. */
static bool find_entries(struct builder *builder, struct error *error)
{
    if (labels_has(builder->labels, "_game_widths")) {
        uint16_t bank = 0;
        const bool ok = labels_find(builder->labels, "_c64_bank", &bank, error) &&
                        add_named_entry(builder, "game", "_game", error);
        builder->map->bank = bank - bank % BANK_SIZE;
        return ok;
    }
    const struct layout *const state = &builder->game->state;
    for (size_t at = 0; at < state->field_count && at < MAP_MAX_ENTRIES; ++at) {
        const char *const name = state->fields[at].name;
        if (labels_has(builder->labels, name) && !add_named_entry(builder, name, name, error)) {
            return false;
        }
    }
    return true;
}

static bool add_variable(struct map *map, const struct variable *variable, const size_t *addresses,
                         struct error *error)
{
    if (map->count == C64_MEMORY_SIZE) {
        return FAIL(error, STATUS_BAD_INPUT, "the map passes the limit of %d numbers",
                    C64_MEMORY_SIZE);
    }
    map->variables = memory_grow(map->variables, &map->capacity, map->count + 1, sizeof *variable);
    struct variable *const added = &map->variables[map->count++];
    *added = *variable;
    for (uint8_t byte = 0; byte < variable->width; ++byte) {
        if (addresses[byte] >= C64_MEMORY_SIZE) {
            return FAIL(error, STATUS_BAD_INPUT, "%s lies past $FFFF", variable->column.name);
        }
        /* Digits are kept with the highest first. */
        added->addresses[variable->form == FORM_DIGITS ? variable->width - 1 - byte : byte] =
            (uint16_t)addresses[byte];
    }
    return true;
}

static struct variable variable_like(const struct field *field)
{
    return (struct variable){.column = {.field = field},
                             .form =
                                 field && field->kind == FIELD_DIGITS ? FORM_DIGITS : FORM_BINARY,
                             .is_signed = field != NULL && field->is_signed,
                             .width = field != NULL ? field->width : 1};
}

/* Fields that lie as twin64's own builds have them: the whole state, or one array of structs. */
static bool add_block(struct builder *builder, const struct entry *entry, bool is_whole,
                      struct error *error)
{
    const struct layout *const state = &builder->game->state;
    const struct field *first = NULL;
    for (const struct field *field = state->fields; field < state->fields + state->field_count;
         ++field) {
        if (!is_whole && strcasecmp(field->group, entry->key) != 0) {
            continue;
        }
        first = first != NULL ? first : field;
        struct variable variable = variable_like(field);
        for (uint32_t index = 0; index < field->count; ++index) {
            size_t addresses[VARIABLE_MAX_WIDTH] = {0};
            for (uint8_t byte = 0; byte < field->width; ++byte) {
                addresses[byte] =
                    entry->places[0] + field_byte_offset(field, index, byte) - first->offset;
            }
            variable.column.index = index;
            field_element_name(field, index, variable.column.name);
            if (!add_variable(builder->map, &variable, addresses, error)) {
                return false;
            }
        }
    }
    return first != NULL ||
           FAIL(error, STATUS_BAD_INPUT, "%s has no field of this name", builder->game->name);
}

static bool choose_form(const struct entry *entry, struct variable *variable, struct error *error)
{
    static const char *const names[] = {"binary", "bcd", "digits"};
    if (entry->is_signed != NULL) {
        variable->is_signed = cJSON_IsTrue(entry->is_signed);
    }
    for (size_t at = 0; cJSON_IsString(entry->form) && at < COUNT_OF(names); ++at) {
        if (strcasecmp(entry->form->valuestring, names[at]) == 0) {
            const bool is_packed = variable->form == FORM_DIGITS && at != FORM_DIGITS;
            variable->width = is_packed ? (uint8_t)((variable->width + 1) / 2) : variable->width;
            variable->form = (enum number_form)at;
            return true;
        }
    }
    return entry->form == NULL ||
           FAIL(error, STATUS_BAD_INPUT, "the form is binary, bcd or digits");
}

/* How many bytes there are from a place to the next that the map names, up to `most`. */
static size_t room_at(const struct builder *builder, size_t place, size_t most)
{
    size_t room = 1;
    while (room < most && (place + room > UINT16_MAX || !builder->begins_entry[place + room])) {
        ++room;
    }
    return room;
}

/* Another program may well keep in two bytes what the model keeps in one, or the reverse. */
static bool choose_width(const struct builder *builder, const struct entry *entry, bool is_array,
                         struct variable *variable, struct error *error)
{
    const size_t place = entry->places[0];
    if (entry->place_count > 1 || entry->width > 0) {
        variable->width = entry->place_count > 1 ? entry->place_count : (uint8_t)entry->width;
    } else if (!is_array && variable->form == FORM_BINARY) {
        const bool *const has_label = builder->has_label + place;
        const bool is_word = variable->width == 1 && has_label[0] && !has_label[1] && has_label[2];
        variable->width = (uint8_t)room_at(builder, place, is_word ? 2 : variable->width);
        variable->column.is_widened = is_word && variable->width == 2;
    }
    return variable->form != FORM_BINARY || variable->width <= MAX_BINARY_WIDTH ||
           FAIL(error, STATUS_BAD_INPUT, "a binary number has %d bytes at most", MAX_BINARY_WIDTH);
}

/* `count` is how many elements to take if the entry does not say, or 0 for a single number. */
static bool add_numbers(struct builder *builder, const struct entry *entry,
                        struct variable variable, size_t count, struct error *error)
{
    const struct field *const field = variable.column.field;
    const bool is_array = count > 0;
    if (!choose_form(entry, &variable, error) ||
        !choose_width(builder, entry, is_array, &variable, error)) {
        return false;
    }
    const bool is_listed = entry->place_count > 1;
    const bool is_split = is_array && field != NULL && field->kind == FIELD_SPLIT &&
                          entry->width == 0 && entry->stride == 0;
    const size_t stride = entry->stride > 0       ? (size_t)entry->stride
                          : is_listed || is_split ? 1
                                                  : variable.width;
    if (entry->count > 0) {
        count = (size_t)entry->count;
    } else if (is_array && entry->stride == 0) {
        count = room_at(builder, entry->places[0], count * stride) / stride;
    }
    for (uint32_t index = 0; index < (is_array ? count : 1); ++index) {
        size_t addresses[VARIABLE_MAX_WIDTH] = {0};
        for (uint8_t byte = 0; byte < variable.width; ++byte) {
            const size_t listed = variable.form == FORM_DIGITS ? variable.width - 1U - byte : byte;
            addresses[byte] =
                index * stride + (is_listed
                                      ? entry->places[listed]
                                      : entry->places[0] + byte * (is_split ? field->count : 1U));
        }
        if (is_array) {
            variable.column.index = index;
            snprintf(variable.column.name, FIELD_NAME_SIZE, "%.80s_%" PRIu32, entry->key, index);
            if (field != NULL) {
                field_element_name(field, index, variable.column.name);
            }
        }
        if (!add_variable(builder->map, &variable, addresses, error)) {
            return false;
        }
    }
    return true;
}

static bool set_screen(int32_t *screen, const struct entry *entry, struct error *error)
{
    *screen = entry->places[0];
    return *screen + SCREEN_CELLS <= C64_MEMORY_SIZE ||
           FAIL(error, STATUS_BAD_INPUT, "a screen there lies past $FFFF");
}

bool map_is_reserved(const char *name)
{
    static const char *const names[] = {"frame", "joy", "joy2", "typed", "command"};
    bool is_reserved = false;
    for (size_t at = 0; at < COUNT_OF(names); ++at) {
        is_reserved |= strcasecmp(name, names[at]) == 0;
    }
    return is_reserved;
}

/* It is to head a column of a trace. */
static bool check_name(const char *name, struct error *error)
{
    bool is_plain = *name != '\0';
    for (; *name != '\0'; ++name) {
        is_plain &= isalnum((unsigned char)*name) || *name == '_' || *name == '.';
    }
    return is_plain || FAIL(error, STATUS_BAD_INPUT, "a name has letters, digits, _ and . alone");
}

static bool add_entry(struct builder *builder, const struct entry *entry, struct error *error)
{
    const struct game *const game = builder->game;
    const struct field *const array = game != NULL ? layout_find(&game->state, entry->key) : NULL;
    struct column column = {0};
    const struct schema schema = game != NULL ? schema_of_game(game) : (struct schema){0};
    if (schema_find(&schema, entry->key, &column)) {
        struct variable variable = variable_like(column.field);
        variable.column = column;
        return add_numbers(builder, entry, variable, 0, error);
    }
    if (array != NULL) {
        return (entry->count <= array->count ||
                FAIL(error, STATUS_BAD_INPUT, "%s has %" PRIu32 " elements", array->name,
                     array->count)) &&
               add_numbers(builder, entry, variable_like(array),
                           array->shown > 0 ? array->shown : array->count, error);
    }
    if (strcasecmp(entry->key, "screen") == 0) {
        return set_screen(&builder->map->screen, entry, error);
    }
    if (strcasecmp(entry->key, "colours") == 0) {
        return set_screen(&builder->map->colour, entry, error);
    }
    if (game != NULL) {
        return add_block(builder, entry, strcasecmp(entry->key, "game") == 0, error);
    }
    struct variable variable = variable_like(NULL);
    snprintf(variable.column.name, FIELD_NAME_SIZE, "%s%.94s",
             map_is_reserved(entry->key) ? "_" : "", entry->key);
    return check_name(entry->key, error) &&
           add_numbers(builder, entry, variable, (size_t)entry->count, error);
}

static bool add_entries(struct builder *builder, struct error *error)
{
    for (size_t at = 0; at < builder->labels->count; ++at) {
        builder->has_label[builder->labels->items[at].address] = true;
    }
    const struct entry *const end = builder->entries + builder->entry_count;
    for (const struct entry *entry = builder->entries; entry < end; ++entry) {
        for (uint8_t place = 0; place < entry->place_count; ++place) {
            builder->begins_entry[entry->places[place]] = true;
        }
    }
    for (const struct entry *entry = builder->entries; entry < end; ++entry) {
        if (!add_entry(builder, entry, error)) {
            return entry->item != NULL && json_locate(builder->file, entry->item, error);
        }
    }
    return true;
}

bool map_make(struct map *map, const struct json_file *file, const struct labels *labels,
              const struct game *game, struct error *error)
{
    *map = (struct map){.bank = MAP_NOWHERE, .screen = MAP_NOWHERE, .colour = MAP_NOWHERE};
    struct builder *const builder = memory_new(1, sizeof *builder);
    builder->map = map;
    builder->file = file;
    builder->labels = labels;
    builder->game = game;
    builder->entries = memory_new(MAP_MAX_ENTRIES, sizeof *builder->entries);
    const bool ok = (file->root != NULL ? read_entries(builder, error)
                                        : game == NULL || find_entries(builder, error)) &&
                    add_entries(builder, error);
    free(builder->entries);
    free(builder);
    return ok;
}

void map_free(struct map *map)
{
    free(map->variables);
    map->variables = NULL;
}
