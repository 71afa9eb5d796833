/* A PNG as a bitmap, sprites, characters or a map. Its size says which, or a word in its name. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "formats/art/bitmap.h"
#include "formats/art/cells.h"
#include "formats/art/charset.h"
#include "formats/art/sprites.h"

enum use {
    USE_BITMAP,
    USE_SPRITES,
    USE_CHARS, /* every cell is a character, in order */
    USE_MAP,   /* equal cells share one */
    USE_COUNT
};

static const char *const use_words[USE_COUNT] = {"bitmap", "sprites", "chars", "map"};

/* Whether `word` stands between two dots, as in "hero.sprites.png". */
static bool name_has(const char *path, const char *word)
{
    const size_t length = strlen(word);
    for (const char *dot = strchr(path_name(path), '.'); dot != NULL; dot = strchr(dot + 1, '.')) {
        if (strncasecmp(dot + 1, word, length) == 0 && dot[1 + length] == '.') {
            return true;
        }
    }
    return false;
}

static bool suits(const struct image *image, enum use use)
{
    if (use == USE_BITMAP) {
        return (image->width == 320 || image->width == 160) && image->height == 200;
    }
    if (use == USE_SPRITES) {
        return image->width % SPRITE_WIDTH == 0 && image->height % SPRITE_HEIGHT == 0;
    }
    return image->width % 8 == 0 && image->height % 8 == 0;
}

static bool choose_use(struct art_file *file, const struct image *image, enum use *use)
{
    static const char sizes[] =
        "A bitmap is 320 x 200 or 160 x 200, sprites are a grid of 24 x 21, "
        "and characters a grid of 8 x 8";
    for (*use = 0; *use < USE_COUNT; ++*use) {
        if (name_has(file->path, use_words[*use])) {
            return suits(image, *use) ||
                   ART_FAIL(file, "its name says \"%s\" and it is %zu x %zu. %s", use_words[*use],
                            image->width, image->height, sizes);
        }
    }
    if (suits(image, USE_SPRITES) && suits(image, USE_CHARS)) {
        return ART_FAIL(file,
                        "at %zu x %zu it could be sprites or characters: end its name with "
                        ".sprites.png, .chars.png or .map.png",
                        image->width, image->height);
    }
    for (*use = 0; *use <= USE_CHARS; ++*use) {
        if (suits(image, *use)) {
            *use = *use == USE_CHARS && image->width * image->height > 256 * 64 ? USE_MAP : *use;
            return true;
        }
    }
    return ART_FAIL(file, "it is %zu x %zu. %s", image->width, image->height, sizes);
}

/* A bitmap has no transparency, and one that is 160 wide is of double pixels. */
static void prepare_bitmap(struct image *image)
{
    const size_t count = 320 * image->height;
    uint8_t *const pixels = memory_new(count, 1);
    image->stretch = 320 / image->width;
    for (size_t at = 0; at < count; ++at) {
        const uint8_t colour = image->pixels[at / image->stretch];
        pixels[at] = colour == COLOUR_TRANSPARENT ? BLACK : colour;
    }
    free(image->pixels);
    image->pixels = pixels;
    image->width = 320;
}

static void export_bitmap(const struct cells *cells, struct art *art)
{
    struct bitmap bitmap;
    for (size_t at = 0; at < SCREEN_CELLS; ++at) {
        const struct encoded_cell cell = cells_encode(cells, at);
        memcpy(bitmap.pixels + at * GLYPH_SIZE, cell.bytes, GLYPH_SIZE);
        bitmap.screen[at] = (uint8_t)(cell.is_multicolour ? cell.own[0] << 4 | cell.own[1]
                                                          : cell.own[1] << 4 | cell.own[0]);
        bitmap.colours[at] = cell.own[2];
    }
    bitmap_export(&bitmap, art);
    art_add_constant(art, "background", cells->shared[0]);
    art_add_constant(art, "is_multicolour", cells->is_multicolour);
}

static bool export_sprites(const struct cells *cells, struct art *art, struct art_file *file)
{
    if (cells->count > MAX_SPRITES) {
        return ART_FAIL(file, "it has %zu sprites, and the limit is %d", cells->count, MAX_SPRITES);
    }
    struct sprite_set *const set = memory_new(1, sizeof *set);
    set->background = cells->shared[0];
    memcpy(set->shared, cells->shared + 1, sizeof set->shared);
    for (; set->count < cells->count; ++set->count) {
        const struct encoded_cell cell = cells_encode(cells, set->count);
        memcpy(set->shapes[set->count], cell.bytes, sizeof cell.bytes);
        set->colours[set->count] = cell.own[0];
        set->is_multicolour[set->count] = cell.is_multicolour;
    }
    sprites_export(set, art);
    free(set);
    return true;
}

static bool export_characters(const struct cells *cells, enum use use, struct art *art,
                              struct art_file *file)
{
    struct charset *const set = memory_new(1, sizeof *set);
    set->mode = cells->is_multicolour ? DISPLAY_MULTICOLOUR : DISPLAY_HIRES;
    memcpy(set->backgrounds, cells->shared, sizeof cells->shared);
    set->map_width = cells->columns;
    set->map_height = cells->count / cells->columns;
    set->map = memory_new(cells->count, sizeof *set->map);
    bool ok = use == USE_MAP || cells->count <= MAX_CHARACTERS;
    for (size_t at = 0; ok && at < cells->count; ++at) {
        const struct encoded_cell cell = cells_encode(cells, at);
        struct character character = {.colours.colour =
                                          cell.own[0] | (cell.is_multicolour ? 8 : 0)};
        memcpy(character.rows, cell.bytes, GLYPH_SIZE);
        if (use == USE_MAP) {
            ok = charset_find_or_add(set, &character, &set->map[at]);
        } else {
            set->map[at] = (uint16_t)at;
            set->characters[set->character_count++] = character;
        }
    }
    if (!ok) {
        (void)ART_FAIL(file, "it needs more than %d characters", MAX_CHARACTERS);
    } else if (use == USE_MAP && set->character_count > 256) {
        ok = ART_FAIL(file, "it has %zu different cells, and a character set has room for 256",
                      set->character_count);
    } else {
        charset_export(set, art);
    }
    charset_free(set);
    return ok;
}

static bool convert(struct art_file *file, struct image *image, enum use use, struct art *art)
{
    static const enum cell_kind kinds[USE_COUNT] = {CELL_BITMAP, CELL_SPRITE, CELL_CHARACTER,
                                                    CELL_CHARACTER};
    if (use == USE_BITMAP) {
        prepare_bitmap(image);
    }
    const bool is_multicolour = name_has(file->path, "multicolour") ||
                                name_has(file->path, "multicolor") || image->stretch == 2;
    const enum resolution resolution = is_multicolour                  ? RESOLUTION_MULTICOLOUR
                                       : name_has(file->path, "hires") ? RESOLUTION_HIRES
                                                                       : RESOLUTION_ANY;
    struct cells cells;
    bool ok = cells_open(&cells, image, kinds[use], resolution, file);
    if (ok && use == USE_BITMAP) {
        export_bitmap(&cells, art);
    } else if (ok) {
        ok = use == USE_SPRITES ? export_sprites(&cells, art, file)
                                : export_characters(&cells, use, art, file);
    }
    free(cells.items);
    return ok;
}

bool png_art_read(struct art_file *file, struct art *art)
{
    snprintf(file->kind, sizeof file->kind, "a PNG");
    struct image image = {0};
    enum use use = USE_BITMAP;
    const bool ok = image_read(file, &image) && choose_use(file, &image, &use) &&
                    convert(file, &image, use, art);
    free(image.pixels);
    return ok;
}
