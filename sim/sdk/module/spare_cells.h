/*
 * A screen's 1,000 cells are followed by 16 bytes that nothing shows, and then by the sprite
 * pointers. A game that draws in them has run off the last row, though its index is in bounds.
 */
#ifndef SIM_SDK_MODULE_SPARE_CELLS_H
#define SIM_SDK_MODULE_SPARE_CELLS_H

#include <stdbool.h>
#include <stddef.h>

#include <twin64/c64.h>

#define SPARE_CELLS (SCREEN_SPRITE_POINTERS - SCREEN_CELLS)

/* A fill of the whole kilobyte is allowed, and leaves them all alike. */
static inline bool are_alike(const uint8_t *screen)
{
    const uint8_t *const spare = screen + SCREEN_CELLS;
    uint64_t words[SPARE_CELLS / sizeof(uint64_t)];
    __builtin_memcpy(words, spare, sizeof words);
    return words[0] == words[1] && words[0] == (words[0] << 8 | words[0] >> 56);
}

static inline bool spare_cells_are_unused(void)
{
    return are_alike(c64_screen) && are_alike(c64_screen2) && are_alike(c64_colour);
}

static inline bool overlaps(const uint8_t *screen, const void *address, size_t size)
{
    const uintptr_t spare = (uintptr_t)(screen + SCREEN_CELLS);
    return (uintptr_t)address < spare + SPARE_CELLS && (uintptr_t)address + size > spare;
}

static inline bool spare_cells_overlap(const void *address, size_t size)
{
    return overlaps(c64_screen, address, size) || overlaps(c64_screen2, address, size) ||
           overlaps(c64_colour, address, size);
}

#endif
