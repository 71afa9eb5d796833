/*
 * SpritePad. Every version has three colours and then 64 bytes for each sprite, of which the last
 * holds its attributes. Version 1.8 has nothing else; 2.0 writes format 1; Pro writes 3 to 5.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/art/readers.h"
#include "formats/art/sprites.h"

enum {
    SPRITE_HAS_OVERLAY = 0x10,
    SPRITE_IS_MULTICOLOUR = 0x80,
    ANIMATION_IS_PING_PONG = 0x10,
    PRO_HAS_TILES = 0x01,
    PRO_HAS_ANIMATIONS = 0x02
};

static bool read_sprites(struct art_file *file, const uint8_t *colours, size_t count,
                         struct sprite_set *set)
{
    if (count == 0 || count > MAX_SPRITES) {
        return ART_FAIL(file, "it has %zu sprites, and a file may have 1 to %d", count,
                        MAX_SPRITES);
    }
    const uint8_t *sprite = art_take(file, count * SHAPE_SIZE, "the sprites");
    if (sprite == NULL) {
        return false;
    }
    set->background = colours[0];
    memcpy(set->shared, colours + 1, sizeof set->shared);
    for (; set->count < count; ++set->count, sprite += SHAPE_SIZE) {
        const uint8_t attributes = sprite[SHAPE_SIZE - 1];
        memcpy(set->shapes[set->count], sprite, SHAPE_SIZE - 1);
        set->colours[set->count] = attributes & 15;
        set->is_multicolour[set->count] = (attributes & SPRITE_IS_MULTICOLOUR) != 0;
        set->has_overlay[set->count] = (attributes & SPRITE_HAS_OVERLAY) != 0;
    }
    return true;
}

/* Four tables: the first sprites, the last ones, the delays and the flags. */
static bool read_animations(struct art_file *file, size_t count, size_t width,
                            struct sprite_set *set)
{
    const uint8_t *const firsts = art_take(file, count * (2 * width + 2), "the animations");
    if (firsts == NULL) {
        return false;
    }
    const uint8_t *const lasts = firsts + count * width;
    const uint8_t *const delays = lasts + count * width;
    const uint8_t *const flags = delays + count;
    /* The editor saves its unused slots too. Those before a used one keep the numbers right. */
    while (count > 0 && flags[count - 1] == 0 &&
           number_at(lasts + (count - 1) * width, width) == 0) {
        --count;
    }
    for (size_t at = 0; at < count; ++at) {
        sprites_add_animation(set, number_at(firsts + at * width, width),
                              number_at(lasts + at * width, width), delays[at],
                              (flags[at] & ANIMATION_IS_PING_PONG) != 0);
    }
    return true;
}

static bool read_version_1(struct art_file *file, struct sprite_set *set)
{
    const uint8_t *const header = art_take(file, 5, "the header");
    if (header == NULL || !read_sprites(file, header + 2, header[0] + 1U, set)) {
        return false;
    }
    /* Other programs that write this format may leave out its one unused animation. */
    const bool has_none = header[1] == 0 && file->at == file->size;
    return has_none || read_animations(file, header[1] + 1U, 1, set);
}

/* A tile is a grid of sprites, with a colour, a tag and a name. */
static bool read_tiles(struct art_file *file, const uint8_t *header, size_t sprite_count,
                       struct art *art)
{
    const size_t count = number_at(header + 3, 2);
    const size_t cells = count * header[7] * header[8];
    const uint8_t *const bytes = art_take(file, 2 * cells + 2 * count, "the tiles");
    bool ok = bytes != NULL;
    for (size_t at = 0; ok && at < count; ++at) {
        ok = art_take_text(file, "the tiles' names") != NULL;
    }
    if (!ok || cells == 0) {
        return ok;
    }
    uint16_t *const tiles = memory_new(cells, sizeof *tiles);
    for (size_t at = 0; ok && at < cells; ++at) {
        tiles[at] = (uint16_t)number_at(bytes + 2 * at, 2);
        ok = tiles[at] < sprite_count ||
             ART_FAIL(file, "it is damaged: a tile has sprite %d, and there are %zu", tiles[at],
                      sprite_count);
    }
    art_add_numbers(art, "tiles", tiles, cells);
    art_add_constant(art, "tile_count", (long)count);
    art_add_constant(art, "tile_width", header[7]);
    art_add_constant(art, "tile_height", header[8]);
    free(tiles);
    return ok;
}

/*
 * The header: flags, sprites (2 bytes), tiles (2), animations less one, tile animations less one,
 * a tile's width and height, the colours (3) and, after version 3, two overlay distances (4).
 */
static bool read_pro(struct art_file *file, int version, struct sprite_set *set, struct art *art)
{
    const uint8_t *const header = art_take(file, version == 3 ? 12 : 16, "the header");
    return header != NULL && read_sprites(file, header + 9, number_at(header + 1, 2), set) &&
           ((header[0] & PRO_HAS_TILES) == 0 || read_tiles(file, header, set->count, art)) &&
           ((header[0] & PRO_HAS_ANIMATIONS) == 0 || read_animations(file, header[5] + 1U, 2, set));
}

static bool finish(bool ok, struct sprite_set *set, struct art *art)
{
    if (ok) {
        sprites_export(set, art);
    }
    free(set);
    return ok;
}

bool spritepad_read(struct art_file *file, struct art *art)
{
    const int version = art_take_version(file, "SpritePad");
    if (version < 0) {
        return false;
    }
    if (version != 1 && (version < 3 || version > 5)) {
        return ART_FAIL(file, "twin64 reads only versions 1 and 3 to 5");
    }
    struct sprite_set *const set = memory_new(1, sizeof *set);
    return finish(version == 1 ? read_version_1(file, set) : read_pro(file, version, set, art), set,
                  art);
}

bool spritepad_read_headerless(struct art_file *file, struct art *art)
{
    snprintf(file->kind, sizeof file->kind, "a SpritePad 1.8 file, which has no header");
    const uint8_t *const colours = art_take(file, 3, "the colours");
    if (colours == NULL) {
        return false;
    }
    if ((colours[0] | colours[1] | colours[2]) > 15) {
        return ART_FAIL(file,
                        "it does not begin with three colours. Raw sprites belong under ASSETS");
    }
    struct sprite_set *const set = memory_new(1, sizeof *set);
    const size_t count = (file->size - file->at + SHAPE_SIZE - 1) / SHAPE_SIZE;
    return finish(read_sprites(file, colours, count, set), set, art);
}
