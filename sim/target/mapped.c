#include "target/mapped.h"

#include <stdlib.h>
#include <string.h>

enum {
    USUAL_SCREEN = 0x0400 /* where a C64 has it at power on */
};

const struct region_layout region_layouts[REGION_COUNT] = {
    {"screen", BANK_SCREEN, SCREEN_SIZE},
    {"second screen", BANK_SCREEN2, SCREEN_SIZE},
    {"colours", 0, SCREEN_CELLS},
    {"characters", BANK_CHARSET, CHARSET_SIZE},
    {"sprite shapes", BANK_SHAPES, BANK_END - BANK_SHAPES},
    {"video registers", 0, VIC_REGISTER_COUNT},
    {"sound registers", 0, SID_REGISTER_COUNT}};

bool mapped_open(struct mapped *mapped, struct target *target, const struct target_options *options,
                 struct error *error)
{
    *mapped = (struct mapped){.foreign = options->foreign};
    const struct map *const map = &mapped->map;
    if (!map_make(&mapped->map, &options->foreign->map, &options->foreign->labels, options->game,
                  error)) {
        return false;
    }
    const struct map *const typed = &options->foreign->debug.numbers;
    if (options->game == NULL && options->foreign->map.root == NULL && typed->count > 0) {
        mapped->map.count = mapped->map.capacity = typed->count;
        mapped->map.variables = memory_new(typed->count, sizeof *typed->variables);
        memcpy(mapped->map.variables, typed->variables, typed->count * sizeof *typed->variables);
    }
    mapped->columns = memory_new(map->count + 1, sizeof *mapped->columns);
    mapped->values = memory_new(map->count + 1, sizeof *mapped->values);
    mapped->groups = memory_new(map->count + 1, sizeof *mapped->groups);
    for (uint32_t at = 0; at < map->count; ++at) {
        const struct variable *const variable = &map->variables[at];
        struct column *const column = &mapped->columns[at];
        *column = variable->column;
        column->field = NULL;
        column->index = at;
        column->address =
            variable->addresses[variable->form == FORM_DIGITS ? variable->width - 1 : 0];
    }
    mapped->snapshot.values = mapped->values;
    target->schema = (struct schema){NULL, mapped->columns, map->count};
    return true;
}

void mapped_close(struct mapped *mapped)
{
    for (size_t region = 0; region < REGION_COUNT; ++region) {
        free(mapped->drawing.parts[region].extents);
    }
    free(mapped->shape.extents);
    free(mapped->groups);
    free(mapped->values);
    free(mapped->columns);
    map_free(&mapped->map);
}

static int32_t address_of(const struct map *map, size_t region, const struct dump *dump)
{
    int32_t address = region == REGION_SCREEN    ? map->screen
                      : region == REGION_COLOURS ? map->colour
                                                 : MAP_NOWHERE;
    if (map->bank != MAP_NOWHERE) {
        address = region == REGION_COLOURS ? C64_COLOUR
                  : region == REGION_VIC   ? C64_VIC
                  : region == REGION_SID   ? C64_SID
                                           : map->bank + region_layouts[region].offset;
    }
    return dump->lacks_chips && address >= C64_VIC && address < C64_IO_END &&
                   region_layouts[region].offset == 0
               ? MAP_NOWHERE
               : address;
}

/* Returns how many of the dump's bytes it takes. */
static size_t fit_region(struct mapped *mapped, size_t region, int32_t address,
                         const struct dump *dump)
{
    const struct foreign *const foreign = mapped->foreign;
    struct drawing *const drawing = &mapped->drawing;
    struct extent wanted = {0, region_layouts[region].size};
    /* A twin64 build's sprite pointers follow its screen. Another's point elsewhere. */
    if (region_has_rows(region) && (!drawing->has_twin64_layout || foreign->first_row > 0 ||
                                    foreign->last_row < SCREEN_ROWS - 1)) {
        wanted = (struct extent){SCREEN_CELL(foreign->first_row, 0U),
                                 SCREEN_CELL(foreign->last_row + 1U, 0U)};
    }
    drawing->starts[region] = dump->memory + (address != MAP_NOWHERE ? address : 0);
    drawing->parts[region].count = 0;
    for (uint32_t at = wanted.first; address != MAP_NOWHERE && at < wanted.end; ++at) {
        if (dump->has[(uint32_t)address + at]) {
            shape_add(&drawing->parts[region], at, at + 1);
        }
    }
    return shape_size(&drawing->parts[region]);
}

static struct extent extent_with(struct extent extent, const struct variable *variable)
{
    for (uint8_t byte = 0; byte < variable->width; ++byte) {
        const uint32_t address = variable->addresses[byte];
        extent.first = address < extent.first ? address : extent.first;
        extent.end = address >= extent.end ? address + 1 : extent.end;
    }
    return extent;
}

static void add_to_group(struct mapped *mapped, uint32_t place)
{
    const struct variable *const variable = &mapped->map.variables[place];
    if (mapped->group_count > 0) {
        struct variable_group *const last = &mapped->groups[mapped->group_count - 1];
        const struct extent both = extent_with(last->extent, variable);
        if (last->first + last->count == place && both.end - both.first <= sizeof last->bytes) {
            last->extent = both;
            ++last->count;
            return;
        }
    }
    mapped->groups[mapped->group_count++] = (struct variable_group){
        place, 1, .extent = extent_with((struct extent){C64_MEMORY_SIZE, 0}, variable)};
}

static void read_group(struct mapped *mapped, struct variable_group *group, const struct dump *dump)
{
    const uint8_t *const bytes = dump->memory + group->extent.first;
    const size_t size = group->extent.end - group->extent.first;
    if (group->is_read && memcmp(group->bytes, bytes, size) == 0) {
        return;
    }
    group->is_read = size <= sizeof group->bytes;
    memcpy(group->bytes, bytes, group->is_read ? size : 0);
    for (size_t place = group->first; place < group->first + group->count; ++place) {
        mapped->values[place] = variable_read(&mapped->map.variables[place], dump);
    }
}

static void fit_shape(struct mapped *mapped, const struct dump *dump)
{
    const struct map *const map = &mapped->map;
    size_t read = 0;
    shape_copy(&mapped->shape, &dump->shape);
    mapped->lacks_chips = dump->lacks_chips;
    mapped->group_count = 0;
    for (size_t at = 0; at < map->count; ++at) {
        mapped->values[at] = NO_VALUE;
        if (variable_is_in(&map->variables[at], dump)) {
            add_to_group(mapped, (uint32_t)at);
            read += map->variables[at].width;
        }
    }
    size_t drawn = 0;
    mapped->drawing.has_twin64_layout = map->bank != MAP_NOWHERE;
    for (size_t region = 0; region < REGION_COUNT; ++region) {
        drawn += fit_region(mapped, region, address_of(map, region, dump), dump);
    }
    if (read + drawn == 0 && map->screen == MAP_NOWHERE) {
        mapped->drawing.has_twin64_layout = false;
        drawn = fit_region(mapped, REGION_SCREEN, USUAL_SCREEN, dump);
    }
    mapped->snapshot.drawing = drawn > 0 ? &mapped->drawing : NULL;
    const size_t size = shape_size(&dump->shape);
    mapped->unread = size > read + drawn ? size - read - drawn : 0;
}

bool mapped_read(struct mapped *mapped, const struct dump *dump)
{
    if (!shape_equals(&mapped->shape, &dump->shape) || mapped->lacks_chips != dump->lacks_chips) {
        fit_shape(mapped, dump);
    }
    for (size_t at = 0; at < mapped->group_count; ++at) {
        read_group(mapped, &mapped->groups[at], dump);
    }
    return mapped->group_count > 0 || mapped->snapshot.drawing != NULL;
}
