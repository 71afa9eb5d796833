#include "analysis/check/area.h"

#include <twin64/chips.h>

enum {
    TEXT_LEFT = 32,
    TEXT_TOP_LINE = 51
};

bool box_equals(struct box one, struct box other)
{
    return one.x == other.x && one.y == other.y && one.width == other.width &&
           one.height == other.height;
}

static int32_t clamp(int32_t value, int32_t most)
{
    return value < 0 ? 0 : value > most ? most : value;
}

struct box box_clip(struct box box, enum model model)
{
    static struct picture sized;
    picture_begin_c64(&sized, model);
    const int32_t x = clamp(box.x, sized.width);
    const int32_t y = clamp(box.y, sized.height);
    return (struct box){x, y, clamp(box.x + box.width, sized.width) - x,
                        clamp(box.y + box.height, sized.height) - y};
}

struct box cells_box(enum model model, int32_t row, int32_t column, int32_t count)
{
    return (struct box){TEXT_LEFT + GLYPH_SIZE * column,
                        TEXT_TOP_LINE - picture_line(model, 0) + GLYPH_SIZE * row,
                        GLYPH_SIZE * count, GLYPH_SIZE};
}

struct histogram histogram_of(const struct picture *picture, struct box box)
{
    struct histogram histogram = {0};
    for (int32_t y = box.y; y < box.y + box.height; ++y) {
        for (int32_t x = box.x; x < box.x + box.width; ++x) {
            const uint8_t pixel = picture->pixels[y][x];
            const bool is_owned = (pixel & PIXEL_PORT_OWNED) != 0;
            ++(is_owned ? histogram.owned : histogram.counts)[pixel & 15];
            histogram.owned_count += is_owned;
        }
    }
    return histogram;
}

struct box colour_bounds(const struct picture *picture, struct box within, int64_t colour)
{
    int32_t left = PICTURE_WIDTH;
    int32_t top = PICTURE_MAX_HEIGHT;
    int32_t right = 0;
    int32_t bottom = 0;
    for (int32_t y = within.y; y < within.y + within.height; ++y) {
        for (int32_t x = within.x; x < within.x + within.width; ++x) {
            if (picture->pixels[y][x] == colour) {
                left = x < left ? x : left;
                top = y < top ? y : top;
                right = x >= right ? x + 1 : right;
                bottom = y + 1;
            }
        }
    }
    return right > 0 ? (struct box){left, top, right - left, bottom - top} : (struct box){0};
}

int64_t areas_differ(const struct picture *one, struct box box, const struct picture *other,
                     struct box other_box)
{
    int64_t count = 0;
    for (int32_t y = 0; y < box.height; ++y) {
        for (int32_t x = 0; x < box.width; ++x) {
            const uint8_t first = one->pixels[box.y + y][box.x + x];
            const uint8_t second = other->pixels[other_box.y + y][other_box.x + x];
            count += first != second && ((first | second) & PIXEL_PORT_OWNED) == 0;
        }
    }
    return count;
}
