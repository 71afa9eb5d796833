/* Reads a check file. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "analysis/check/check.h"
#include "analysis/check/keys.h"
#include "base/file.h"
#include "formats/trace/spelling.h"

enum {
    FAR = 100000, /* a coordinate that is outside any picture, and safe to compute with */
    SEARCH_MARGIN = 16,
    MAX_CYCLES = 99999
};

const char *const check_type_names[CHECK_TYPE_COUNT] = {"verdict", "pixel", "rect", "sprite",
                                                        "ink",     "text",  "same", "meter"};

#define COMMON_KEYS "name type models "
#define AREA_KEYS "vic_x line width height"

static const char *const keys[CHECK_TYPE_COUNT] = {
    [CHECK_VERDICT] = COMMON_KEYS "at",
    [CHECK_PIXEL] = COMMON_KEYS "x y vic_x line row col dy colour",
    [CHECK_RECT] = COMMON_KEYS AREA_KEYS " colour",
    [CHECK_SPRITE] = COMMON_KEYS AREA_KEYS " colour search",
    [CHECK_INK] = COMMON_KEYS AREA_KEYS " min max background colours",
    [CHECK_TEXT] = COMMON_KEYS "row col dy text charset",
    [CHECK_SAME] = COMMON_KEYS "cells area",
    [CHECK_METER] = COMMON_KEYS "row col dy charset frames max_worst min_typical"};

struct reader {
    const struct json_file *file;
    const cJSON *item;
    struct check *check;
    struct buffer *ignored;
    struct error *error;
};

static const cJSON *member(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItem(object, key);
}

static bool read_required(const struct reader *reader, const cJSON *object, const char *key,
                          int64_t min, int64_t max, int64_t *number)
{
    return member(object, key) != NULL
               ? json_get_number(reader->file, member(object, key), min, max, number, reader->error)
               : JSON_FAIL(reader->file, object, reader->error, "\"%s\" is missing", key);
}

static bool read_optional(const struct reader *reader, const char *key, int64_t min, int64_t max,
                          int64_t *number)
{
    return json_get_optional_number(reader->file, reader->item, key, min, max, number,
                                    reader->error);
}

/* An array of just so many numbers. */
static bool read_numbers(const struct reader *reader, const cJSON *list, int count,
                         int64_t *numbers)
{
    if (!cJSON_IsArray(list) || cJSON_GetArraySize(list) != count) {
        return JSON_FAIL(reader->file, list, reader->error, "expected a list of %d numbers", count);
    }
    bool ok = true;
    for (const cJSON *item = list->child; ok && item != NULL; item = item->next) {
        ok = json_get_number(reader->file, item, -FAR, FAR, numbers++, reader->error);
    }
    return ok;
}

/* An area, or with `is_point` one pixel, by the VIC-II's x and the raster line. */
static bool read_area(const struct reader *reader, const cJSON *object, bool is_point,
                      struct box boxes[MODEL_COUNT])
{
    int64_t x = 0;
    int64_t line = 0;
    int64_t width = 1;
    int64_t height = 1;
    if ((object != reader->item &&
         !keys_check(reader->file, object, AREA_KEYS, reader->ignored, reader->error)) ||
        !read_required(reader, object, "vic_x", -FAR, FAR, &x) ||
        !read_required(reader, object, "line", 0, model_timing(MODEL_PAL).lines - 1, &line) ||
        !(is_point || (read_required(reader, object, "width", 1, FAR, &width) &&
                       read_required(reader, object, "height", 1, FAR, &height)))) {
        return false;
    }
    for (enum model model = 0; model < MODEL_COUNT; ++model) {
        const int64_t lines = model_timing(model).lines;
        boxes[model] = (struct box){(int32_t)x + VIC_X_IN_PICTURE,
                                    (int32_t)((line + lines - picture_line(model, 0)) % lines),
                                    (int32_t)width, (int32_t)height};
    }
    return true;
}

static void set_point(struct check *check, int64_t x, int64_t y)
{
    check->boxes[MODEL_PAL] = check->boxes[MODEL_NTSC] = (struct box){(int32_t)x, (int32_t)y, 1, 1};
}

static bool read_cells(const struct reader *reader, size_t count)
{
    int64_t row = 0;
    int64_t column = 0;
    int64_t dy = 0;
    if (!read_required(reader, reader->item, "row", -FAR, FAR, &row) ||
        !read_required(reader, reader->item, "col", -FAR, FAR, &column) ||
        !read_optional(reader, "dy", 0, GLYPH_SIZE - 1, &dy)) {
        return false;
    }
    for (enum model model = 0; model < MODEL_COUNT; ++model) {
        reader->check->boxes[model] =
            cells_box(model, (int32_t)row, (int32_t)column, (int32_t)count);
        reader->check->boxes[model].y += (int32_t)dy;
    }
    return true;
}

static bool read_point(const struct reader *reader)
{
    struct check *const check = reader->check;
    if (member(reader->item, "vic_x") != NULL) {
        return read_area(reader, reader->item, true, check->boxes);
    }
    if (member(reader->item, "row") != NULL) {
        const bool ok = read_cells(reader, 1);
        for (struct box *box = check->boxes; box < check->boxes + MODEL_COUNT; ++box) {
            *box = (struct box){box->x + GLYPH_SIZE / 2, box->y + GLYPH_SIZE / 2, 1, 1};
        }
        return ok;
    }
    if (member(reader->item, "x") == NULL) {
        return JSON_FAIL(reader->file, reader->item, reader->error,
                         "a point is missing: give vic_x and line, row and col, or x and y");
    }
    int64_t x = 0;
    int64_t y = 0;
    const bool ok = read_required(reader, reader->item, "x", -FAR, FAR, &x) &&
                    read_required(reader, reader->item, "y", -FAR, FAR, &y);
    set_point(check, x, y);
    return ok;
}

static bool read_colour(const struct reader *reader)
{
    return read_required(reader, reader->item, "colour", 0, 15, &reader->check->colour);
}

static bool read_verdict(const struct reader *reader)
{
    int64_t point[] = {2, 100};
    const cJSON *const at = member(reader->item, "at");
    const bool ok = at == NULL || read_numbers(reader, at, 2, point);
    set_point(reader->check, point[0], point[1]);
    reader->check->colour = GREEN;
    return ok;
}

static bool read_pixel(const struct reader *reader)
{
    return read_point(reader) && read_colour(reader);
}

static bool read_rect(const struct reader *reader)
{
    return read_area(reader, reader->item, false, reader->check->boxes) && read_colour(reader);
}

static bool read_sprite(const struct reader *reader)
{
    struct check *const check = reader->check;
    const cJSON *const search = member(reader->item, "search");
    if (!read_rect(reader)) {
        return false;
    }
    for (enum model model = 0; model < MODEL_COUNT; ++model) {
        const struct box box = check->boxes[model];
        check->searches[model] =
            box_clip((struct box){box.x - SEARCH_MARGIN, box.y - SEARCH_MARGIN,
                                  box.width + 2 * SEARCH_MARGIN, box.height + 2 * SEARCH_MARGIN},
                     model);
    }
    return search == NULL || read_area(reader, search, false, check->searches);
}

static bool read_ink(const struct reader *reader)
{
    struct check *const check = reader->check;
    const cJSON *const colours = member(reader->item, "colours");
    if (colours != NULL && !cJSON_IsArray(colours)) {
        return JSON_FAIL(reader->file, colours, reader->error, "expected a list of colours");
    }
    check->colours = colours != NULL && colours->child != NULL ? 0 : UINT16_MAX;
    for (const cJSON *item = colours != NULL ? colours->child : NULL; item; item = item->next) {
        int64_t colour = 0;
        if (!json_get_number(reader->file, item, 0, 15, &colour, reader->error)) {
            return false;
        }
        check->colours |= (uint16_t)(1U << colour);
    }
    return read_area(reader, reader->item, false, check->boxes) &&
           read_required(reader, reader->item, "min", 0, INT32_MAX, &check->min) &&
           read_optional(reader, "max", check->min, INT32_MAX, &check->max) &&
           read_optional(reader, "background", 0, 15, &check->colour);
}

/* A game carries its own font, which stands where the harness has the ROM's two. */
static bool read_charset(const struct reader *reader)
{
    const cJSON *const item = member(reader->item, "charset");
    const char *const name = cJSON_GetStringValue(item);
    if (item == NULL || (name != NULL && (strcasecmp(name, "rom-upper") == 0 ||
                                          strcasecmp(name, "rom-lower") == 0))) {
        return true;
    }
    if (name == NULL) {
        return JSON_FAIL(reader->file, item, reader->error, "expected the name of a file");
    }
    char *const folder = path_folder(reader->file->path);
    char *const path =
        *name == '/' ? memory_printf("%s", name) : memory_printf("%s/%s", folder, name);
    struct buffer glyphs;
    bool ok = file_read(path, 2 + 2 * CHARSET_SIZE, &glyphs, reader->error);
    const size_t skipped = glyphs.size % GLYPH_SIZE == 2 ? 2 : 0; /* a load address */
    ok = ok && (glyphs.size - skipped >= FONT_SIZE ||
                FAIL(reader->error, STATUS_BAD_INPUT, "%s is cut off: 64 glyphs take %d bytes",
                     path, FONT_SIZE));
    if (ok) {
        reader->check->charset =
            memcpy(memory_new(EXTENDED_FONT_SIZE, 1), glyphs.bytes + skipped, FONT_SIZE);
    }
    free(glyphs.bytes);
    free(path);
    free(folder);
    return ok || json_locate(reader->file, item, reader->error);
}

static bool read_text(const struct reader *reader)
{
    struct check *const check = reader->check;
    const cJSON *const item = member(reader->item, "text");
    const char *const text = cJSON_GetStringValue(item);
    if (text == NULL || *text == '\0' || strlen(text) >= sizeof check->text) {
        return JSON_FAIL(reader->file, item != NULL ? item : reader->item, reader->error,
                         "expected \"text\" of 1 to %d characters", SCREEN_COLUMNS);
    }
    snprintf(check->text, sizeof check->text, "%s", text);
    if (!keys_from_text(check->text, reader->error)) {
        return json_locate(reader->file, item, reader->error);
    }
    return read_cells(reader, strlen(check->text)) && read_charset(reader);
}

static bool read_same(const struct reader *reader)
{
    struct check *const check = reader->check;
    const cJSON *const area = member(reader->item, "area");
    const cJSON *const cells = member(reader->item, "cells");
    check->is_for[MODEL_PAL] = check->is_for[MODEL_NTSC] = true;
    if (area != NULL) {
        return read_area(reader, area, false, check->boxes);
    }
    if (cells == NULL) {
        return JSON_FAIL(reader->file, reader->item, reader->error,
                         "\"cells\" or \"area\" is missing");
    }
    int64_t corners[4] = {0};
    const bool ok = read_numbers(reader, cells, 4, corners);
    for (enum model model = 0; model < MODEL_COUNT; ++model) {
        check->boxes[model] = cells_box(model, (int32_t)corners[0], (int32_t)corners[1],
                                        (int32_t)(corners[3] + 1 - corners[1]));
        check->boxes[model].height *= (int32_t)(corners[2] + 1 - corners[0]);
    }
    return ok;
}

static bool read_meter(const struct reader *reader)
{
    struct check *const check = reader->check;
    check->min = 1;
    return read_cells(reader, METER_LENGTH) && read_charset(reader) &&
           read_optional(reader, "frames", 0, MAX_CYCLES, &check->frames) &&
           read_optional(reader, "max_worst", 0, INT32_MAX, &check->max) &&
           read_optional(reader, "min_typical", 0, MAX_CYCLES, &check->min);
}

static bool read_models(const struct reader *reader)
{
    const cJSON *const models = member(reader->item, "models");
    bool *const is_for = reader->check->is_for;
    is_for[MODEL_PAL] = is_for[MODEL_NTSC] = models == NULL;
    const bool is_list = models != NULL && cJSON_IsArray(models);
    bool ok = !is_list || models->child != NULL;
    for (const cJSON *item = is_list ? models->child : models; ok && item != NULL;
         item = is_list ? item->next : NULL) {
        ok = false;
        for (enum model model = 0; cJSON_IsString(item) && model < MODEL_COUNT; ++model) {
            const bool is_named = strcasecmp(item->valuestring, model_timing(model).name) == 0;
            is_for[model] |= is_named;
            ok |= is_named;
        }
    }
    return ok ||
           JSON_FAIL(reader->file, models, reader->error, "expected \"pal\", \"ntsc\" or both");
}

static bool check_inside(const struct reader *reader, const struct box *boxes)
{
    for (enum model model = 0; model < MODEL_COUNT; ++model) {
        const struct box box = boxes[model];
        if (reader->check->is_for[model] &&
            (box.width < 1 || box.height < 1 || !box_equals(box, box_clip(box, model)))) {
            return JSON_FAIL(reader->file, reader->item, reader->error,
                             "this is outside the %s picture: it is %d x %d at x %d, y %d",
                             model_timing(model).name, (int)box.width, (int)box.height, (int)box.x,
                             (int)box.y);
        }
    }
    return true;
}

static bool read_check(const struct reader *reader, size_t number)
{
    static bool (*const readers[CHECK_TYPE_COUNT])(const struct reader *) = {
        read_verdict, read_pixel, read_rect, read_sprite,
        read_ink,     read_text,  read_same, read_meter};
    struct check *const check = reader->check;
    const char *const type = json_text(reader->item, "type");
    const char *const name = json_text(reader->item, "name");
    *check = (struct check){.max = CHECK_ANY, .frames = CHECK_ANY};
    while (check->type < CHECK_TYPE_COUNT &&
           (type == NULL || strcasecmp(type, check_type_names[check->type]) != 0)) {
        ++check->type;
    }
    if (check->type == CHECK_TYPE_COUNT) {
        return JSON_FAIL(
            reader->file, reader->item, reader->error,
            "expected a \"type\": verdict, pixel, rect, sprite, ink, text, same or meter");
    }
    check->name = name != NULL
                      ? memory_printf("%s", name)
                      : memory_printf("check %zu: %s", number, check_type_names[check->type]);
    for (char *end = check->name; (end = strpbrk(end, "\r\n")) != NULL;) {
        *end = ' ';
    }
    return keys_check(reader->file, reader->item, keys[check->type], reader->ignored,
                      reader->error) &&
           read_models(reader) && readers[check->type](reader) &&
           check_inside(reader, check->boxes) &&
           (check->type != CHECK_SPRITE || check_inside(reader, check->searches));
}

bool checks_read(struct checks *checks, const struct json_file *file, struct error *error)
{
    const cJSON *const list = member(file->root, "checks");
    const bool is_mid_run = cJSON_IsTrue(member(file->root, "mid_run"));
    *checks = (struct checks){0};
    if (!keys_check(file, file->root, "checks mid_run", &checks->ignored, error)) {
        return false;
    }
    if (!cJSON_IsArray(list) || list->child == NULL ||
        cJSON_GetArraySize(list) > CHECKS_MAX_COUNT) {
        return JSON_FAIL(file, file->root, error, "expected \"checks\": a list of 1 to %d",
                         CHECKS_MAX_COUNT);
    }
    checks->items = memory_new((size_t)cJSON_GetArraySize(list), sizeof *checks->items);
    for (const cJSON *item = list->child; item != NULL; item = item->next) {
        struct check *const check = &checks->items[checks->count++];
        if (!read_check(&(struct reader){file, item, check, &checks->ignored, error},
                        checks->count)) {
            return false;
        }
        checks->is_graded |= check->type == CHECK_VERDICT;
    }
    return checks->is_graded || is_mid_run ||
           JSON_FAIL(file, list, error,
                     "there is no \"verdict\" check, and the file does not say \"mid_run\": true");
}

void checks_free(struct checks *checks)
{
    for (size_t at = 0; at < checks->count; ++at) {
        free(checks->items[at].name);
        free(checks->items[at].charset);
    }
    free(checks->items);
    free(checks->ignored.bytes);
}
