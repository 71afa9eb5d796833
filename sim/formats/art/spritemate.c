/* Spritemate: JSON, with a pen for each pixel. Its first files named the pens; later ones count. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "formats/art/readers.h"
#include "formats/art/sprites.h"

enum pen {
    PEN_TRANSPARENT,
    PEN_OWN,
    PEN_SHARED_1,
    PEN_SHARED_2,
    PEN_COUNT
};

static const char *const pen_names[PEN_COUNT][2] = {
    {"0", "t"}, {"1", "i"}, {"2", "m1"}, {"3", "m2"}};

static bool read_pen(const struct json_file *file, const cJSON *item, int64_t *pen,
                     struct error *error)
{
    for (*pen = 0; cJSON_IsString(item) && *pen < PEN_COUNT; ++*pen) {
        if (strcmp(item->valuestring, pen_names[*pen][1]) == 0) {
            return true;
        }
    }
    return json_get_number(file, item, 0, PEN_COUNT - 1, pen, error);
}

/* A multicolour pixel is the left one of its pair, as in the editor. */
static bool read_row(const struct json_file *file, const cJSON *row, bool is_multicolour,
                     uint8_t *bytes, struct error *error)
{
    static const uint8_t pair_of[PEN_COUNT] = {0, 2, 1, 3};
    if (!cJSON_IsArray(row) || cJSON_GetArraySize(row) != SPRITE_WIDTH) {
        return JSON_FAIL(file, row, error, "expected a row of %d pixels", SPRITE_WIDTH);
    }
    size_t x = 0;
    for (const cJSON *pixel = row->child; pixel != NULL; pixel = pixel->next, ++x) {
        int64_t pen = 0;
        if (!read_pen(file, pixel, &pen, error)) {
            return false;
        }
        if (!is_multicolour) {
            bytes[x / 8] |= (uint8_t)((pen != PEN_TRANSPARENT) << (7 - x % 8));
        } else if (x % 2 == 0) {
            bytes[x / 8] |= (uint8_t)(pair_of[pen] << (6 - x % 8));
        }
    }
    return true;
}

static bool read_sprite(const struct json_file *file, const cJSON *sprite, size_t index,
                        struct sprite_set *set, struct error *error)
{
    const cJSON *const rows = cJSON_GetObjectItem(sprite, "pixels");
    if (!cJSON_IsArray(rows) || cJSON_GetArraySize(rows) != SPRITE_HEIGHT) {
        return JSON_FAIL(file, sprite, error, "expected \"pixels\", with %d rows", SPRITE_HEIGHT);
    }
    int64_t colour = WHITE;
    bool ok = json_get_optional_number(file, sprite, "color", 0, 15, &colour, error);
    set->colours[index] = (uint8_t)colour;
    set->is_multicolour[index] = cJSON_IsTrue(cJSON_GetObjectItem(sprite, "multicolor")) != 0;
    set->has_overlay[index] = cJSON_IsTrue(cJSON_GetObjectItem(sprite, "overlay")) != 0;
    uint8_t *bytes = set->shapes[index];
    for (const cJSON *row = rows->child; ok && row != NULL; row = row->next, bytes += 3) {
        ok = read_row(file, row, set->is_multicolour[index], bytes, error);
    }
    return ok;
}

/* Each sprite may own an animation, and so may the file. One of a single sprite is the default. */
static bool read_animation(const struct json_file *file, const cJSON *owner, struct sprite_set *set,
                           struct error *error)
{
    const cJSON *const animation = cJSON_GetObjectItem(owner, "animation");
    int64_t first = 0;
    int64_t last = 0;
    int64_t rate = 10;
    if (!cJSON_IsObject(animation)) {
        return true;
    }
    if (!json_get_optional_number(file, animation, "startSprite", 0, UINT16_MAX, &first, error) ||
        !json_get_optional_number(file, animation, "endSprite", 0, UINT16_MAX, &last, error) ||
        !json_get_optional_number(file, animation, "fps", 1, 1000, &rate, error)) {
        return false;
    }
    if (last > first && set->animation_count < MAX_ANIMATIONS) {
        const char *const mode = json_text(animation, "mode");
        sprites_add_animation(set, (size_t)first, (size_t)last, (uint8_t)((50 + rate / 2) / rate),
                              mode != NULL && strcmp(mode, "pingpong") == 0);
    }
    return true;
}

static bool read_colour(const struct json_file *file, const cJSON *colours, enum pen pen,
                        uint8_t *colour, struct error *error)
{
    int64_t number = 0;
    const bool ok =
        json_get_optional_number(file, colours, pen_names[pen][0], 0, 15, &number, error) &&
        json_get_optional_number(file, colours, pen_names[pen][1], 0, 15, &number, error);
    *colour = (uint8_t)number;
    return ok;
}

static void add_label(struct art *art, const char *group, const cJSON *sprite, size_t index)
{
    const char *const name = json_text(sprite, "name");
    if (name != NULL && isalnum((unsigned char)*name)) {
        art_add_label(art, group, name, index);
    }
}

static bool read_set(const struct json_file *file, struct sprite_set *set, struct art *art,
                     struct error *error)
{
    const cJSON *const sprites = cJSON_GetObjectItem(file->root, "sprites");
    const cJSON *const colours = cJSON_GetObjectItem(file->root, "colors");
    if (!cJSON_IsArray(sprites) || !cJSON_IsObject(colours)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s is JSON, but not Spritemate's, which has \"sprites\" and \"colors\"",
                    file->path);
    }
    set->count = (size_t)cJSON_GetArraySize(sprites);
    if (set->count == 0 || set->count > MAX_SPRITES) {
        return JSON_FAIL(file, sprites, error, "expected 1 to %d sprites", MAX_SPRITES);
    }
    bool ok = read_colour(file, colours, PEN_TRANSPARENT, &set->background, error) &&
              read_colour(file, colours, PEN_SHARED_1, &set->shared[0], error) &&
              read_colour(file, colours, PEN_SHARED_2, &set->shared[1], error);
    size_t animation_of[MAX_SPRITES + 1] = {0}; /* how many the sprites before this one own */
    size_t index = 0;
    for (const cJSON *sprite = sprites->child; ok && sprite != NULL; sprite = sprite->next) {
        ok = read_sprite(file, sprite, index, set, error) &&
             read_animation(file, sprite, set, error);
        animation_of[++index] = set->animation_count;
    }
    if (!ok || !read_animation(file, file->root, set, error)) {
        return false;
    }
    sprites_export(set, art);
    index = 0;
    for (const cJSON *sprite = sprites->child; sprite != NULL; sprite = sprite->next, ++index) {
        add_label(art, "sprite", sprite, index);
        if (animation_of[index + 1] > animation_of[index]) {
            add_label(art, "animation", sprite, animation_of[index]);
        }
    }
    return true;
}

bool spritemate_read(const char *path, struct art *art, struct error *error)
{
    const struct json_file file = {path, json_read(path, error)};
    if (file.root == NULL) {
        error_prefix(error, "cannot read a Spritemate file: ");
        return false;
    }
    struct sprite_set *const set = memory_new(1, sizeof *set);
    const bool ok = read_set(&file, set, art, error);
    free(set);
    cJSON_Delete(file.root);
    return ok;
}
