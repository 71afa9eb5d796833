#include "analysis/compare/history.h"

#include <stdlib.h>
#include <string.h>

void history_begin(struct history *history, const struct schema *schema)
{
    const size_t size = schema->game ? schema->game->state.size : schema->count * sizeof(int64_t);
    *history = (struct history){*schema, size, .rows = memory_new(HISTORY_FRAMES, size + 1)};
}

void history_end(struct history *history)
{
    free(history->rows);
    history->rows = NULL;
}

void history_add(struct history *history, uint64_t frame, const struct game_input *frame_input,
                 const struct snapshot *snapshot)
{
    if (history_has(history, frame)) {
        return;
    }
    const size_t at = history->count++ % HISTORY_FRAMES;
    history->frames[at] = frame;
    history->joys[at] = frame_input != NULL ? frame_input->joy : 0;
    history->joy2s[at] = frame_input != NULL ? frame_input->joy2 : 0;
    memcpy(history->rows + at * history->row_size,
           snapshot->state != NULL ? (const void *)snapshot->state : snapshot->values,
           history->row_size);
}

static struct snapshot row_at(const struct history *history, uint64_t row)
{
    const void *const bytes = history->rows + row % HISTORY_FRAMES * history->row_size;
    return history->schema.game != NULL ? (struct snapshot){.state = bytes}
                                        : (struct snapshot){.values = bytes};
}

/* A wrong state may well crash a derived value, which is then only left out. */
static const int64_t *values_of(const struct snapshot *row, const struct schema *schema,
                                int64_t *room)
{
    struct error ignored;
    const int64_t *const values = snapshot_values(row, schema, room, &ignored);
    return values != NULL ? values : room;
}

void history_find_befores(const struct history *history, struct differences *found)
{
    if (history->count < 2) {
        return;
    }
    const struct schema *const schema = &history->schema;
    const struct snapshot row = row_at(history, history->count - 2);
    int64_t *const room = memory_new(schema->count + 1, sizeof *room);
    const int64_t *const values = values_of(&row, schema, room);
    const size_t first_plain = schema->game ? schema->count - schema->game->derived_count : 0;
    for (size_t at = 0; at < differences_kept(found); ++at) {
        struct difference *const difference = &found->kept[at];
        struct column column;
        if (difference->part == PART_STATE && schema_find(schema, difference->name, &column)) {
            difference->before = column.field != NULL
                                     ? field_get(column.field, column.index, row.state)
                                     : values[first_plain + column.index];
            difference->has_before = difference->before != NO_VALUE;
        }
    }
    free(room);
}

cJSON *history_to_json(const struct history *history, const char *unit)
{
    const struct schema *const schema = &history->schema;
    int64_t *const room = memory_new(schema->count + 1, sizeof *room);
    cJSON *const rows = cJSON_CreateArray();
    for (uint64_t at = history->count > HISTORY_FRAMES ? history->count - HISTORY_FRAMES : 0;
         at < history->count; ++at) {
        const struct snapshot snapshot = row_at(history, at);
        const int64_t *const values = values_of(&snapshot, schema, room);
        cJSON *const row = cJSON_CreateObject();
        cJSON_AddNumberToObject(row, unit, (double)history->frames[at % HISTORY_FRAMES]);
        if (schema->game != NULL) {
            cJSON_AddNumberToObject(row, "joy", history->joys[at % HISTORY_FRAMES]);
        }
        if (schema->game != NULL && game_has_joy2(schema->game)) {
            cJSON_AddNumberToObject(row, "joy2", history->joy2s[at % HISTORY_FRAMES]);
        }
        for (size_t column = 0; column < schema->count; ++column) {
            cJSON_AddItemToObject(row, schema->columns[column].name,
                                  values[column] != NO_VALUE
                                      ? cJSON_CreateNumber((double)values[column])
                                      : cJSON_CreateNull());
        }
        cJSON_AddItemToArray(rows, row);
    }
    free(room);
    return rows;
}
