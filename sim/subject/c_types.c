#include "subject/c_types.h"

#include <stdlib.h>

enum {
    MAX_DEPTH = 8,
    MAX_OBJECT_SIZE = 1024, /* a larger one is art or a buffer, and would swamp a trace */
    MAX_NUMBERS = 4096
};

size_t c_types_add(struct c_types *types, struct c_type type)
{
    types->items = memory_grow(types->items, &types->capacity, types->count + 1, sizeof type);
    types->items[types->count] = type;
    return types->count++;
}

void c_types_add_member(struct c_types *types, const char *name, uint32_t offset, size_t type)
{
    types->members = memory_grow(types->members, &types->member_capacity, types->member_count + 1,
                                 sizeof *types->members);
    struct c_member *const member = &types->members[types->member_count++];
    *member = (struct c_member){.offset = offset, .type = type};
    snprintf(member->name, sizeof member->name, "%s", name);
}

void c_types_free(struct c_types *types)
{
    free(types->items);
    free(types->members);
}

struct walk {
    const struct c_types *types;
    struct map *map;
    uint32_t end;
    uint32_t visits_left; /* a damaged file's types may contain each other */
};

static void add_number(struct map *map, const char *name, uint32_t address,
                       const struct c_type *type)
{
    map->variables =
        memory_grow(map->variables, &map->capacity, map->count + 1, sizeof *map->variables);
    struct variable *const variable = &map->variables[map->count++];
    *variable = (struct variable){.is_signed = type->is_signed, .width = (uint8_t)type->size};
    snprintf(variable->column.name, FIELD_NAME_SIZE, "%s%.94s", map_is_reserved(name) ? "_" : "",
             name);
    for (uint8_t byte = 0; byte < variable->width; ++byte) {
        variable->addresses[byte] = (uint16_t)(address + byte);
    }
}

static void add_numbers(struct walk *walk, const char *name, uint32_t address, size_t id, int depth)
{
    const struct c_types *const types = walk->types;
    if (id >= types->count || depth > MAX_DEPTH || walk->visits_left == 0 ||
        walk->map->count == MAX_NUMBERS) {
        return;
    }
    --walk->visits_left;
    const struct c_type *const type = &types->items[id];
    char inner[FIELD_NAME_SIZE];
    if (type->kind == C_NUMBER && type->size >= 1 && type->size <= 4 &&
        address + type->size <= walk->end) {
        add_number(walk->map, name, address, type);
    } else if (type->kind == C_ARRAY && type->element < types->count) {
        const uint32_t stride = types->items[type->element].size;
        const uint32_t end = type->size != 0 ? address + type->size : walk->end;
        for (uint32_t at = address; stride != 0 && at < end && at < walk->end; at += stride) {
            snprintf(inner, sizeof inner, "%.80s_%u", name, (unsigned)((at - address) / stride));
            add_numbers(walk, inner, at, type->element, depth + 1);
        }
    }
    for (size_t at = 0; type->kind == C_STRUCT && at < type->member_count; ++at) {
        const struct c_member *const member = &types->members[type->first_member + at];
        snprintf(inner, sizeof inner, "%.60s.%.34s", name, member->name);
        add_numbers(walk, inner, address + member->offset, member->type, depth + 1);
    }
}

void c_object_add_numbers(const struct c_object *object, const struct c_types *types, size_t type,
                          struct map *map)
{
    struct walk walk = {types, map, (uint32_t)object->first + object->size,
                        MAX_DEPTH * MAX_OBJECT_SIZE};
    if (object->size <= MAX_OBJECT_SIZE) {
        add_numbers(&walk, object->name, object->first, type, 0);
    }
}
