#include "analysis/compare/partial.h"

#include <inttypes.h>
#include <stdlib.h>

struct partial *partial_new(const struct schema *ours, const struct schema *theirs)
{
    struct partial *const partial = memory_new(1, sizeof *partial);
    partial->schemas[0] = *ours;
    partial->schemas[1] = *theirs;
    partial->pairings = memory_new(theirs->count + 1, sizeof *partial->pairings);
    for (size_t at = 0; at < theirs->count; ++at) {
        struct pairing *const pairing = &partial->pairings[partial->count];
        if (ours->game == NULL && at < ours->count &&
            strcmp(ours->columns[at].name, theirs->columns[at].name) == 0) {
            pairing->ours = ours->columns[at];
        } else if (!schema_find(ours, theirs->columns[at].name, &pairing->ours)) {
            continue;
        }
        pairing->theirs = &theirs->columns[at];
        ++partial->count;
        if (ours->game != NULL && pairing->ours.field == NULL && partial->derived == NULL) {
            partial->derived = memory_new(ours->game->derived_count, sizeof *partial->derived);
        }
    }
    return partial;
}

void partial_free(struct partial *partial)
{
    if (partial != NULL) {
        free(partial->pairings);
        free(partial->derived);
        free(partial);
    }
}

static void add_difference(const struct partial *partial, const struct pairing *pairing,
                           int64_t theirs, struct differences *found)
{
    const struct field *const field = pairing->ours.field;
    const size_t offset = field != NULL ? field_byte_offset(field, pairing->ours.index, 0) : 0;
    struct difference *const added = differences_add(
        found, PART_STATE, (uint32_t)offset, pairing->value, theirs, "%s", pairing->ours.name);
    if (added != NULL) {
        added->array =
            (uint32_t)(field != NULL ? (size_t)(field - partial->schemas[0].game->state.fields)
                                     : UINT16_MAX + (size_t)pairing->ours.index);
        added->address = pairing->theirs->address;
        added->addresses[0] = pairing->ours.address;
        added->addresses[1] = pairing->theirs->address;
        added->is_widened = pairing->theirs->is_widened;
    }
}

void partial_compare(struct partial *partial, const struct snapshot *ours,
                     const struct snapshot *theirs, struct differences *found)
{
    const int64_t *const values = partial->derived != NULL ? partial->derived : ours->values;
    if (partial->derived != NULL) {
        const struct game *const game = partial->schemas[0].game;
        game_derive(game, ours->state, partial->derived, game->failure);
    }
    for (size_t at = 0; at < partial->count; ++at) {
        struct pairing *const pairing = &partial->pairings[at];
        const struct column *const column = &pairing->ours;
        const int64_t other = theirs->values[pairing->theirs->index];
        pairing->value = other == NO_VALUE ? NO_VALUE
                         : column->field != NULL
                             ? field_get(column->field, column->index, ours->state)
                             : values[column->index];
        if (pairing->value != NO_VALUE) {
            ++pairing->frames;
            if (pairing->value != other) {
                add_difference(partial, pairing, other, found);
            }
        }
    }
    if (theirs->drawing != NULL && ours->c64.bank != NULL) {
        overlay_compare(&partial->overlay, &ours->c64, theirs->drawing, found);
    }
}

/* Neighbours that were covered alike are listed together, and unused elements not at all. */
static void add_field(const struct field *field, const uint64_t *frames, struct scope *scope)
{
    const uint32_t used = field->shown > 0 ? field->shown : field->count;
    for (uint32_t first = 0, end = 0; first < used; first = end) {
        const uint64_t count = frames[field_byte_offset(field, first, 0)];
        while (end < used && frames[field_byte_offset(field, end, 0)] == count) {
            ++end;
        }
        if (end - first == used) {
            scope_add(scope, count, "%s", field->name);
        } else if (end - first == 1) {
            scope_add(scope, count, "%s_%" PRIu32, field->name, first);
        } else {
            scope_add(scope, count, "%s_%" PRIu32 " to %s_%" PRIu32, field->name, first,
                      field->name, end - 1);
        }
    }
}

static void add_fields(const struct partial *partial, const struct layout *state,
                       struct scope *scope)
{
    uint64_t *const frames = memory_new(state->size + 1, sizeof *frames); /* by offset */
    for (size_t at = 0; at < partial->count; ++at) {
        const struct column *const column = &partial->pairings[at].ours;
        if (column->field != NULL) {
            frames[field_byte_offset(column->field, column->index, 0)] =
                partial->pairings[at].frames;
        }
    }
    for (size_t at = 0; at < state->field_count; ++at) {
        add_field(&state->fields[at], frames, scope);
    }
    free(frames);
}

void partial_add_scope(const struct partial *partial, const char *const names[2],
                       struct scope *scope)
{
    const struct game *const game = partial->schemas[0].game;
    if (game != NULL) {
        add_fields(partial, &game->state, scope);
    }
    for (size_t at = 0; at < partial->count; ++at) {
        const struct pairing *const pairing = &partial->pairings[at];
        if (game == NULL || (pairing->ours.field == NULL && pairing->frames > 0)) {
            scope_add(scope, pairing->frames, "%s", pairing->ours.name);
        }
    }
    for (size_t side = 0; game == NULL && side < 2; ++side) {
        for (size_t at = 0; at < partial->schemas[side].count; ++at) {
            const char *const name = partial->schemas[side].columns[at].name;
            struct column other;
            if (!schema_find(&partial->schemas[1 - side], name, &other)) {
                scope_add(scope, 0, "%.40s (only in %s)", name, names[side]);
            }
        }
    }
}
