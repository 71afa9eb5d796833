#include "subject/art_json.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include <twin64/chips.h>

#include "pack/pack.h"

struct kind {
    size_t row_bytes;
    size_t rows;
    size_t size;
    bool may_stop_short;
};

static void pack_row(struct pack *pack, const cJSON *item, const struct kind *kind,
                     bool multicolour, uint8_t *bytes)
{
    const char *const row = pack_string(pack, item);
    const char *const pixels = multicolour ? ".123" : ".#";
    const size_t bits = multicolour ? 2 : 1;
    const size_t width = kind->row_bytes * 8 / bits;
    const size_t length = strlen(row);
    if (length > width || (length < width && !kind->may_stop_short)) {
        pack_fail(pack, item, "the row has %zu pixels, but the image is %zu wide", length, width);
    }
    for (size_t at = 0; at < length; ++at) {
        const char *const pixel = strchr(pixels, row[at]);
        if (pixel == NULL) {
            pack_fail(pack, item, "pixel %zu is not one of \"%s\"", at + 1, pixels);
        }
        bytes[at * bits / 8] |= (uint8_t)((pixel - pixels) << (8 - bits - at * bits % 8));
    }
}

static void pack_image(struct pack *pack, const cJSON *image, const struct kind *kind,
                       uint8_t *bytes)
{
    pack_array(pack, image, kind->may_stop_short ? 1 : kind->rows, kind->rows, "rows");
    bool multicolour = false;
    for (const cJSON *row = image->child; row != NULL; row = row->next) {
        multicolour = multicolour || strpbrk(pack_string(pack, row), "123") != NULL;
    }
    size_t at = 0;
    for (const cJSON *row = image->child; row != NULL; row = row->next, at += kind->row_bytes) {
        pack_row(pack, row, kind, multicolour, bytes + at);
    }
}

static void pack_set(struct pack *pack, const cJSON *set, struct art *art)
{
    static const struct kind kinds[] = {{1, 8, GLYPH_SIZE, false}, {3, 21, SHAPE_SIZE, true}};
    pack_object(pack, set, "kind images");
    const struct kind *const kind =
        &kinds[pack_choice(pack, pack_member(pack, set, "kind"), "glyphs sprites")];
    const cJSON *const images = pack_member(pack, set, "images");
    if (!cJSON_IsObject(images) || images->child == NULL) {
        pack_fail(pack, images, "expected an object of named images");
    }
    uint8_t *const bytes = pack_memory(pack, (size_t)cJSON_GetArraySize(images), kind->size);
    size_t index = 0;
    for (const cJSON *image = images->child; image != NULL; image = image->next, ++index) {
        pack_image(pack, image, kind, bytes + index * kind->size);
        if (isalpha((unsigned char)*image->string)) {
            char *const name = memory_printf("%s_%s", set->string, image->string);
            art_add_constant(art, name, (long)index);
            free(name);
        }
    }
    art_add_bytes(art, set->string, bytes, index * kind->size);
}

static void pack_sets(struct pack *pack, const cJSON *root, void *art)
{
    if (!cJSON_IsObject(root)) {
        pack_fail(pack, root, "expected an object of named sets");
    }
    for (const cJSON *set = root->child; set != NULL; set = set->next) {
        if (strcmp(set->string, "comment") != 0) {
            pack_set(pack, set, art);
        }
    }
}

bool art_read_json(const char *path, struct art *art, struct error *error)
{
    return pack_file(path, pack_sets, art, NULL, error);
}
