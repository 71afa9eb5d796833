#include "formats/art/charset.h"

#include <stdlib.h>
#include <string.h>

#include "formats/art/bitmap.h"

bool charset_find_or_add(struct charset *set, const struct character *character, uint16_t *number)
{
    for (*number = 0; *number < set->character_count; ++*number) {
        if (memcmp(&set->characters[*number], character, sizeof *character) == 0) {
            return true;
        }
    }
    if (set->character_count == MAX_CHARACTERS) {
        return false;
    }
    set->characters[set->character_count++] = *character;
    return true;
}

/* Makes an array of `size` bytes from each of `count` structs that lie `stride` apart. */
static void add_member(struct art *art, const char *name, const uint8_t *first, size_t size,
                       size_t count, size_t stride)
{
    uint8_t *const bytes = memory_new(count, size);
    for (size_t at = 0; at < count; ++at) {
        memcpy(bytes + at * size, first + at * stride, size);
    }
    art_add_bytes(art, name, bytes, count * size);
    free(bytes);
}

#define ADD_MEMBER(art, name, items, count, member)                                            \
    add_member(art, name, (const uint8_t *)(items) + offsetof(__typeof__((items)[0]), member), \
               sizeof(items)[0].member, count, sizeof(items)[0])

static bool is_bitmap(const struct charset *set)
{
    return set->mode >= DISPLAY_BITMAP_HIRES;
}

static void export_characters(const struct charset *set, struct art *art)
{
    const size_t count = set->character_count;
    ADD_MEMBER(art, "chars", set->characters, count, rows);
    ADD_MEMBER(art, "char_materials", set->characters, count, material);
    if (!set->is_coloured_by_tile) {
        ADD_MEMBER(art, "char_colours", set->characters, count, colours.colour);
    }
    if (!set->is_coloured_by_tile && is_bitmap(set)) {
        ADD_MEMBER(art, "char_screen", set->characters, count, colours.screen);
    }
    art_add_constant(art, "char_count", (long)count);
}

static void export_tiles(const struct charset *set, struct art *art)
{
    const size_t count = set->tile_count;
    art_add_numbers(art, "tiles", set->tile_cells, count * set->tile_width * set->tile_height);
    ADD_MEMBER(art, "tile_tags", set->tiles, count, tag);
    if (set->is_coloured_by_tile) {
        ADD_MEMBER(art, "tile_colours", set->tiles, count, colours.colour);
    }
    if (set->is_coloured_by_tile && is_bitmap(set)) {
        ADD_MEMBER(art, "tile_screen", set->tiles, count, colours.screen);
    }
    art_add_constant(art, "tile_count", (long)count);
    art_add_constant(art, "tile_width", (long)set->tile_width);
    art_add_constant(art, "tile_height", (long)set->tile_height);
    for (size_t at = 0; at < count; ++at) {
        if (set->tiles[at].name != NULL) {
            art_add_label(art, "tile", set->tiles[at].name, at);
        }
    }
}

/* A bitmap project whose map is just one screen also comes ready to show. */
static void export_bitmap(const struct charset *set, struct art *art)
{
    const size_t width = set->tile_count > 0 ? set->tile_width : 1;
    const size_t height = set->tile_count > 0 ? set->tile_height : 1;
    if (set->map_width * width != SCREEN_COLUMNS || set->map_height * height != SCREEN_ROWS) {
        return;
    }
    struct bitmap bitmap;
    for (size_t cell = 0; cell < SCREEN_CELLS; ++cell) {
        const size_t x = cell % SCREEN_COLUMNS;
        const size_t y = cell / SCREEN_COLUMNS;
        const size_t item = set->map[y / height * set->map_width + x / width];
        const size_t tile_cell = (item * height + y % height) * width + x % width;
        const struct character *const character =
            &set->characters[set->tile_count > 0 ? set->tile_cells[tile_cell] : item];
        const struct cell_colours colours =
            set->is_coloured_by_tile ? set->tiles[item].colours : character->colours;
        memcpy(bitmap.pixels + cell * GLYPH_SIZE, character->rows, GLYPH_SIZE);
        bitmap.screen[cell] = colours.screen;
        bitmap.colours[cell] = colours.colour;
    }
    bitmap_export(&bitmap, art);
}

void charset_export(const struct charset *set, struct art *art)
{
    export_characters(set, art);
    if (set->tile_count > 0) {
        export_tiles(set, art);
    }
    if (set->map_width * set->map_height > 0) {
        art_add_numbers(art, "map", set->map, set->map_width * set->map_height);
    }
    if (is_bitmap(set)) {
        export_bitmap(set, art);
    }
    art_add_constant(art, "map_width", (long)set->map_width);
    art_add_constant(art, "map_height", (long)set->map_height);
    art_add_constant(art, "background", set->backgrounds[0] & 15);
    art_add_constant(art, "shared_1", set->backgrounds[1] & 15);
    art_add_constant(art, "shared_2", set->backgrounds[2] & 15);
    if (set->mode == DISPLAY_EXTENDED) {
        art_add_constant(art, "shared_3", set->backgrounds[3] & 15);
    }
    art_add_constant(art, "is_multicolour",
                     set->mode == DISPLAY_MULTICOLOUR || set->mode == DISPLAY_BITMAP_MULTICOLOUR);
    art_add_constant(art, "is_extended", set->mode == DISPLAY_EXTENDED);
    art_add_constant(art, "is_bitmap", is_bitmap(set));
}

void charset_free(struct charset *set)
{
    free(set->tile_cells);
    free(set->map);
    free(set);
}
