/* Reading a map's variables out of memory. map.c makes the map. */
#include "subject/map.h"

bool variable_is_in(const struct variable *variable, const struct dump *dump)
{
    for (uint8_t byte = 0; byte < variable->width - variable->column.is_widened; ++byte) {
        if (!dump->has[variable->addresses[byte]]) {
            return false;
        }
    }
    return true;
}

int64_t variable_read(const struct variable *variable, const struct dump *dump)
{
    if (variable->width == 1 && variable->form == FORM_BINARY) {
        const uint8_t byte = dump->memory[variable->addresses[0]];
        return variable->is_signed ? (int8_t)byte : byte;
    }
    const uint8_t width =
        (uint8_t)(variable->width - (variable->column.is_widened &&
                                     !dump->has[variable->addresses[variable->width - 1]]));
    int64_t value = 0;
    bool is_decimal = true;
    for (uint8_t byte = width; byte-- > 0;) {
        const uint8_t part = dump->memory[variable->addresses[byte]];
        if (variable->form == FORM_BINARY) {
            value = value * 256 + (variable->is_signed && byte == width - 1 ? (int8_t)part : part);
        } else if (variable->form == FORM_BCD) {
            value = value * 100 + part / 16 * 10 + part % 16;
            is_decimal &= part < 0xA0 && part % 16 < 10;
        } else {
            value = value * 10 + part;
        }
    }
    /* What is no BCD must never read as a number that is. */
    return is_decimal ? value : -value;
}

static void mark(bool *is_named, int32_t first, size_t size)
{
    if (first != MAP_NOWHERE) {
        memset(is_named + first, true, size);
    }
}

void map_cover(const struct map *map, struct dump *dump)
{
    enum {
        WORTH_A_GAP = 2048 /* bytes: reading fewer costs less than asking twice */
    };
    bool *const is_named = dump->has;
    struct shape *const shape = &dump->shape;
    for (size_t at = 0; at < map->count; ++at) {
        for (uint8_t byte = 0; byte < map->variables[at].width; ++byte) {
            is_named[map->variables[at].addresses[byte]] = true;
        }
    }
    mark(is_named, map->screen, SCREEN_CELLS);
    mark(is_named, map->colour, SCREEN_CELLS);
    uint32_t end = 0;
    for (uint32_t address = 0; address < C64_MEMORY_SIZE; ++address) {
        if (is_named[address]) {
            const bool joins = shape->count > 0 && address - end < WORTH_A_GAP;
            shape_add(shape, joins ? end : address, address + 1);
            end = address + 1;
        }
    }
}
