#include "capture/scope.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/lines.h"

static const char *derived_name(const struct game *game, size_t index)
{
    return game->columns[game->column_count - game->derived_count + index].name;
}

static bool find_element(const struct layout *state, char *name, struct column *column)
{
    const struct field *field = layout_find(state, name);
    int64_t index = 0;
    char *const last = strrchr(name, '_');
    if (field == NULL && last != NULL && text_to_number(last + 1, &index)) {
        *last = '\0';
        field = layout_find(state, name);
        field = field != NULL && field->is_array ? field : NULL;
    } else if (field != NULL && field->is_array) {
        field = NULL;
    }
    if (field == NULL || index >= field->count) {
        return false;
    }
    *column = (struct column){.field = field, .index = (uint32_t)index};
    field_element_name(field, column->index, column->name);
    return true;
}

bool column_find(const struct game *game, const char *name, struct column *column)
{
    char plain[FIELD_NAME_SIZE + 1];
    size_t length = 0;
    for (; *name != '\0' && length < FIELD_NAME_SIZE; ++name) {
        if (*name != ']') {
            plain[length++] = strchr(" .-[", *name) != NULL ? '_' : *name;
        }
    }
    plain[length] = '\0';
    for (size_t at = 0; at < game->column_count; ++at) {
        if (strcasecmp(game->columns[at].name, plain) == 0) {
            *column = game->columns[at];
            return true;
        }
    }
    return find_element(&game->state, plain, column);
}

void scope_open(struct scope *scope, const struct game *game)
{
    *scope =
        (struct scope){game, memory_new(game->state.size + game->derived_count, sizeof(uint64_t))};
}

void scope_close(struct scope *scope)
{
    free(scope->counts);
}

void list_add(struct buffer *list, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *const item = memory_vprintf(format, arguments);
    va_end(arguments);
    buffer_print(list, "%s%s", list->size > 0 ? ", " : "", item);
    free(item);
}

void account_add(const struct account *account, const char *name, uint64_t count)
{
    list_add(count > 0 ? account->compared : account->left_out, "%s", name);
    if (count > 0 && count < account->frames) {
        buffer_print(account->compared, " (on %" PRIu64 " of %" PRIu64 ")", count, account->frames);
    }
}

/* Neighbours that were covered alike are told together, and those that are not in use not at all.
 */
static void tell_field(const struct scope *scope, const struct field *field,
                       const struct account *account)
{
    const uint32_t used = field->shown > 0 ? field->shown : field->count;
    for (uint32_t first = 0, end = 0; first < used; first = end) {
        const uint64_t count = *scope_count_of(scope, field, first);
        while (end < used && *scope_count_of(scope, field, end) == count) {
            ++end;
        }
        char name[2 * FIELD_NAME_SIZE + 32];
        if (end - first == used) {
            snprintf(name, sizeof name, "%s", field->name);
        } else if (end - first == 1) {
            field_element_name(field, first, name);
        } else {
            snprintf(name, sizeof name, "%s_%" PRIu32 " to %s_%" PRIu32, field->name, first,
                     field->name, end - 1);
        }
        account_add(account, name, count);
    }
}

void scope_tell(const struct scope *scope, const struct account *account)
{
    const struct game *const game = scope->game;
    for (size_t at = 0; at < game->state.field_count; ++at) {
        tell_field(scope, &game->state.fields[at], account);
    }
    for (uint32_t index = 0; index < game->derived_count; ++index) {
        const uint64_t count = *scope_count_of(scope, NULL, index);
        if (count > 0) {
            account_add(account, derived_name(game, index), count);
        }
    }
}
