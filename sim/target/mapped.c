#include "target/mapped.h"

#include <stdlib.h>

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
    mapped->present = memory_new(map->count + 1, sizeof *mapped->present);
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
    free(mapped->present);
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

static void fit_shape(struct mapped *mapped, const struct dump *dump)
{
    const struct map *const map = &mapped->map;
    size_t read = 0;
    shape_copy(&mapped->shape, &dump->shape);
    mapped->lacks_chips = dump->lacks_chips;
    mapped->present_count = 0;
    for (size_t at = 0; at < map->count; ++at) {
        mapped->values[at] = NO_VALUE;
        if (variable_is_in(&map->variables[at], dump)) {
            mapped->present[mapped->present_count++] = at;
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
    for (size_t at = 0; at < mapped->present_count; ++at) {
        const size_t place = mapped->present[at];
        mapped->values[place] = variable_read(&mapped->map.variables[place], dump);
    }
    return mapped->present_count > 0 || mapped->snapshot.drawing != NULL;
}
