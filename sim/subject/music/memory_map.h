/* Fits the port's memory around a tune, by choosing the symbols of model/ports/c64/c64.cfg. */
#ifndef SIM_SUBJECT_MUSIC_MEMORY_MAP_H
#define SIM_SUBJECT_MUSIC_MEMORY_MAP_H

#include "base/memory.h"
#include "subject/music/usage.h"

enum map_symbol {
    MAP_BANK,
    MAP_MUSIC,
    MAP_PROGRAM,
    MAP_PROGRAM_END,
    MAP_METER,
    MAP_HIGH_END,
    MAP_STACK_SIZE,
    MAP_STACK_END,
    MAP_ZERO_PAGE,
    MAP_ZERO_PAGE_END,
    MAP_SYMBOL_COUNT
};

struct memory_map {
    uint32_t at[MAP_SYMBOL_COUNT];
    bool copies_tune; /* the PRG cannot load it in its place */
};

/*
 * `config` is the text of a linker configuration. Each choice is some of ld65's -D options. It
 * takes the first that leaves the game ample room, or else the roomiest. The message follows the
 * tune's name.
 */
bool memory_map_plan(struct memory_map *map, const struct tune_usage *usage, const char *config,
                     char *const *choices, size_t choice_count, struct error *error);

/* As ld65's options, one on a line. */
void memory_map_write(const struct memory_map *map, struct buffer *text);

#endif
