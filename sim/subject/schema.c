#include "subject/schema.h"

#include <string.h>
#include <strings.h>

#include "base/lines.h"
#include "subject/game.h"

struct schema schema_of_game(const struct game *game)
{
    return (struct schema){game, game->columns, game->column_count};
}

/* Cuts "_3" off the end of a name. */
static bool cut_index(char *name, int64_t *index)
{
    char *const last = strrchr(name, '_');
    if (last == NULL || !text_to_number(last + 1, index) || *index < 0 || *index > UINT16_MAX) {
        return false;
    }
    *last = '\0';
    return true;
}

static bool find_element(const struct layout *state, char *name, struct column *column)
{
    const struct field *field = layout_find(state, name);
    int64_t indexes[2] = {0}; /* the last first */
    int count = 0;
    for (; field == NULL && count < 2 && cut_index(name, &indexes[count]); ++count) {
        field = layout_find(state, name);
    }
    if (field == NULL || count != field->is_array + (field->columns != 0) ||
        (count == 2 && indexes[0] >= field->columns)) {
        return false;
    }
    const int64_t index = indexes[1] * field->columns + indexes[0];
    if (index >= field->count) {
        return false;
    }
    *column = (struct column){.field = field, .index = (uint32_t)index};
    field_element_name(field, column->index, column->name);
    return true;
}

bool schema_find(const struct schema *schema, const char *name, struct column *column)
{
    char plain[FIELD_NAME_SIZE + 1];
    size_t length = 0;
    for (; *name != '\0' && length < FIELD_NAME_SIZE; ++name) {
        if (schema->game == NULL || strchr(" .-[]", *name) == NULL) {
            plain[length++] = *name;
        } else if (*name != ']') {
            plain[length++] = '_';
        }
    }
    plain[length] = '\0';
    for (size_t at = 0; at < schema->count; ++at) {
        if (strcasecmp(schema->columns[at].name, plain) == 0) {
            *column = schema->columns[at];
            return true;
        }
    }
    return schema->game != NULL && find_element(&schema->game->state, plain, column);
}
