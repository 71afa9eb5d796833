#include "analysis/compare/cells.h"

enum {
    CELL = 8,
    TEXT_TOP_LINE = 51,
    MAX_COLUMNS = PICTURE_WIDTH / CELL + 1
};

static bool cell_differs(const struct picture *one, const struct picture *other, int32_t left,
                         int32_t top)
{
    for (int32_t y = top < 0 ? 0 : top; y < top + CELL && y < one->height; ++y) {
        for (int32_t x = left; x < left + CELL && x < one->width; ++x) {
            const uint8_t ours = one->pixels[y][x];
            const uint8_t theirs = other->pixels[y][x];
            if (ours != theirs && ((ours | theirs) & PIXEL_PORT_OWNED) == 0) {
                return true;
            }
        }
    }
    return false;
}

static void add_edge(struct differing_cells *cells, struct box edge)
{
    cells->edges = memory_grow(cells->edges, &cells->capacity, cells->edge_count + 1, sizeof edge);
    cells->edges[cells->edge_count++] = edge;
}

/* They come from the top down. */
static void add_cell(struct differing_cells *cells, int32_t x, int32_t y)
{
    const struct box old = cells->count++ > 0 ? cells->bounds : (struct box){x, y, 0, 0};
    const int32_t left = x < old.x ? x : old.x;
    const int32_t right = x + CELL > old.x + old.width ? x + CELL : old.x + old.width;
    cells->bounds = (struct box){left, old.y, right - left, y + CELL - old.y};
}

struct differing_cells differing_cells_find(const struct picture *one, const struct picture *other)
{
    const enum model model = one->height == PICTURE_MAX_HEIGHT ? MODEL_PAL : MODEL_NTSC;
    struct differing_cells cells = {0};
    bool differs_above[MAX_COLUMNS] = {0};
    for (int32_t y = (TEXT_TOP_LINE - picture_line(model, 0)) % CELL - CELL; y < one->height + CELL;
         y += CELL) {
        bool differs_before = false;
        for (int32_t x = 0; x <= one->width; x += CELL) {
            const bool differs = cell_differs(one, other, x, y);
            if (differs) {
                add_cell(&cells, x, y);
            }
            if (differs != differs_above[x / CELL]) {
                add_edge(&cells, (struct box){x, y, CELL, 0});
            }
            if (differs != differs_before) {
                add_edge(&cells, (struct box){x, y, 0, CELL});
            }
            differs_before = differs_above[x / CELL] = differs;
        }
    }
    return cells;
}
