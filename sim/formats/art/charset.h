/* Characters, the tiles that are made of them, and a map of either: from CharPad or a PNG. */
#ifndef SIM_FORMATS_ART_CHARSET_H
#define SIM_FORMATS_ART_CHARSET_H

#include <twin64/chips.h>

#include "formats/art/art.h"

enum charset_limits {
    MAX_CHARACTERS = ART_MAX_ARRAY_SIZE / GLYPH_SIZE,
    MAX_TILES = 4096
};

/* In CharPad's order. */
enum display_mode {
    DISPLAY_HIRES,
    DISPLAY_MULTICOLOUR,
    DISPLAY_EXTENDED,
    DISPLAY_BITMAP_HIRES,
    DISPLAY_BITMAP_MULTICOLOUR,
    DISPLAY_MODE_COUNT
};

struct cell_colours {
    uint8_t colour; /* for colour RAM */
    uint8_t screen; /* for screen RAM, in a bitmap */
};

struct character {
    uint8_t rows[GLYPH_SIZE];
    struct cell_colours colours;
    uint8_t material;
};

struct tile {
    struct cell_colours colours;
    uint8_t tag;
    const char *name; /* or NULL */
};

/* It is large: get one from memory_new. */
struct charset {
    enum display_mode mode;
    uint8_t backgrounds[4]; /* $D021 to $D024 */
    bool is_coloured_by_tile;
    size_t character_count;
    struct character characters[MAX_CHARACTERS];

    size_t tile_count; /* 0 if the map is of characters */
    size_t tile_width;
    size_t tile_height;
    struct tile tiles[MAX_TILES];
    uint16_t *tile_cells;

    size_t map_width;
    size_t map_height;
    uint16_t *map;
};

/* The number of the first character that is like this one, which is added if there is none. */
bool charset_find_or_add(struct charset *set, const struct character *character, uint16_t *number);

void charset_export(const struct charset *set, struct art *art);
void charset_free(struct charset *set);

#endif
