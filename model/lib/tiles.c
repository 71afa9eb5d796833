#include <twin64/tiles.h>

#include <twin64/static_locals.h>

uint8_t tiles_under(uint16_t x, uint8_t y, uint8_t width, uint8_t height)
{
    const uint8_t left = (uint8_t)(x >> tile_shift);
    const uint8_t right = (uint8_t)((uint16_t)(x + width - 1) >> tile_shift);
    const uint8_t bottom = (uint8_t)((uint8_t)(y + height - 1) >> tile_shift);
    uint8_t flags = 0;
    uint8_t row;
    uint8_t column;
    uint8_t found;

    for (row = (uint8_t)(y >> tile_shift); row <= bottom; ++row) {
        column = (uint8_t)(left - 1); /* so that a map may be 256 tiles wide */
        do {
            ++column;
            found = tile_flags_at(column, row);
            flags |= found;
        } while (column != right);
    }
    return flags;
}
