#include "formats/art/cells.h"

#include <stdlib.h>
#include <string.h>

#include "formats/art/sprites.h"
#include "formats/picture.h"

#define BIT(colour) (UINT32_C(1) << (colour))
#define LOW_COLOURS 0xFFU /* all that a character of a multicolour screen may have as its own */
#define MAX_KINDS 512     /* of cell that the search looks at */

/* Cells that have the same colours. */
struct group {
    struct cell cell;
    size_t count;
};

static const uint8_t *first_pixel(const struct cells *cells, size_t index)
{
    return cells->image->pixels + index / cells->columns * cells->height * cells->image->width +
           index % cells->columns * cells->width;
}

static struct cell measure(const struct cells *cells, size_t index)
{
    struct cell cell = {.is_doubled = true};
    const uint8_t *row = first_pixel(cells, index);
    for (size_t y = 0; y < cells->height; ++y, row += cells->image->width) {
        for (size_t x = 0; x < cells->width; ++x) {
            cell.colours |= BIT(row[x]);
            cell.is_doubled = cell.is_doubled && row[x] == row[x ^ 1];
        }
    }
    return cell;
}

/* A multicolour screen or sheet may still have hires characters or sprites. A bitmap may not. */
static bool is_multicolour(const struct cells *cells, struct cell cell)
{
    return cells->is_multicolour && (cell.is_doubled || cells->kind == CELL_BITMAP);
}

static uint32_t own_colours(const struct cells *cells, struct cell cell)
{
    if (cells->kind == CELL_BITMAP) {
        return cell.colours & ~(cells->is_multicolour ? BIT(cells->shared[0]) : 0);
    }
    const uint32_t shared =
        is_multicolour(cells, cell) ? BIT(cells->shared[1]) | BIT(cells->shared[2]) : 0;
    return cell.colours & ~(BIT(cells->shared[0]) | shared);
}

static bool fits(const struct cells *cells, struct cell cell)
{
    const uint32_t own = own_colours(cells, cell);
    const int count = __builtin_popcount(own);
    if (cells->kind == CELL_BITMAP) {
        return cells->is_multicolour ? cell.is_doubled && count <= 3 : count <= 2;
    }
    return count <= 1 &&
           (cells->kind == CELL_SPRITE || !cells->is_multicolour || (own & ~LOW_COLOURS) == 0);
}

static size_t group_cells(const struct cells *cells, struct group *groups)
{
    size_t count = 0;
    for (size_t index = 0; index < cells->count; ++index) {
        const struct cell cell = cells->items[index];
        size_t at = 0;
        while (at < count && (groups[at].cell.colours != cell.colours ||
                              groups[at].cell.is_doubled != cell.is_doubled)) {
            ++at;
        }
        if (at == count && count < MAX_KINDS) {
            groups[count++] = (struct group){.cell = cell};
        }
        if (at < count) {
            ++groups[at].count;
        }
    }
    return count;
}

/* The colours, the most used first. For a sprite's background only the corners count. */
static void rank_colours(const struct cells *cells, bool by_corners, uint8_t *ranked)
{
    const struct image *const image = cells->image;
    size_t uses[COLOUR_COUNT + 1] = {0};
    for (size_t at = 0; at < image->width * image->height; ++at) {
        const size_t x = at % image->width % cells->width;
        const size_t y = at / image->width % cells->height;
        const bool is_corner =
            (x == 0 || x == cells->width - 1) && (y == 0 || y == cells->height - 1);
        uses[image->pixels[at]] += !by_corners || is_corner;
    }
    for (uint8_t colour = 0; colour < COLOUR_COUNT; ++colour) {
        size_t place = colour;
        for (; place > 0 && uses[ranked[place - 1]] < uses[colour]; --place) {
            ranked[place] = ranked[place - 1];
        }
        ranked[place] = colour;
    }
}

/* The backgrounds that are worth trying, the best first. Returns how many. */
static size_t list_backgrounds(const struct cells *cells, uint8_t *backgrounds)
{
    const struct image *const image = cells->image;
    if (memchr(image->pixels, COLOUR_TRANSPARENT, image->width * image->height) != NULL) {
        backgrounds[0] = COLOUR_TRANSPARENT;
        return 1;
    }
    rank_colours(cells, cells->kind == CELL_SPRITE, backgrounds);
    return cells->kind == CELL_SPRITE ? 1 : COLOUR_COUNT;
}

/* Sets the shared colours with which the fewest cells fail to fit, and returns how many do. */
static size_t choose_shared(struct cells *cells)
{
    struct group groups[MAX_KINDS];
    uint8_t ranked[COLOUR_COUNT];
    uint8_t backgrounds[COLOUR_COUNT];
    const size_t group_count = group_cells(cells, groups);
    const size_t background_count = list_backgrounds(cells, backgrounds);
    const bool has_pair = cells->is_multicolour && cells->kind != CELL_BITMAP;
    const size_t pairs = has_pair ? COLOUR_COUNT * COLOUR_COUNT : 1;
    rank_colours(cells, false, ranked);
    struct cells trial = *cells;
    size_t fewest = SIZE_MAX;
    for (size_t at = 0; at < background_count * pairs && fewest > 0; ++at) {
        const uint8_t background = backgrounds[at / pairs];
        const uint8_t one = has_pair ? ranked[at / COLOUR_COUNT % COLOUR_COUNT] : BLACK;
        const uint8_t other = has_pair ? ranked[at % COLOUR_COUNT] : BLACK;
        if (has_pair && (one == other || one == background || other == background)) {
            continue;
        }
        /* In order of number, so that files that share a pair also agree on which is which. */
        trial.shared[0] = background;
        trial.shared[1] = one < other ? one : other;
        trial.shared[2] = one < other ? other : one;
        size_t failures = 0;
        for (size_t group = 0; group < group_count; ++group) {
            failures += fits(&trial, groups[group].cell) ? 0 : groups[group].count;
        }
        if (failures < fewest) {
            fewest = failures;
            *cells = trial;
        }
    }
    size_t failures = 0;
    for (size_t index = 0; index < cells->count; ++index) {
        failures += !fits(cells, cells->items[index]);
    }
    return failures;
}

static const char *colour_name(uint8_t colour)
{
    return colour == COLOUR_TRANSPARENT ? "transparent" : c64_colour_names[colour];
}

static void explain_rule(const struct cells *cells, struct cell cell, struct buffer *text)
{
    const char *const background = colour_name(cells->shared[0]);
    const char *const thing = cells->kind == CELL_SPRITE ? "sprite" : "character";
    if (cells->kind == CELL_BITMAP && !cells->is_multicolour) {
        buffer_print(text, "A cell of a hires bitmap may have two");
    } else if (cells->kind == CELL_BITMAP && !cell.is_doubled) {
        buffer_print(text, "In a multicolour bitmap every pixel is two wide, and one here is not");
    } else if (cells->kind == CELL_BITMAP) {
        buffer_print(text,
                     "A cell of a multicolour bitmap may have the background (%s) and three more",
                     background);
    } else if (is_multicolour(cells, cell)) {
        buffer_print(
            text,
            "A multicolour %s may have the background (%s), the two shared colours (%s and "
            "%s) and one more",
            thing, background, colour_name(cells->shared[1]), colour_name(cells->shared[2]));
    } else {
        buffer_print(text, "A hires %s%s may have the background (%s) and one more", thing,
                     cell.is_doubled ? "" : ", which this is since not every pixel is two wide,",
                     background);
    }
    if (cells->kind == CELL_CHARACTER && cells->is_multicolour) {
        buffer_print(text, ", which must be one of the first eight (black to yellow)");
    }
}

static bool refuse_first_failure(const struct cells *cells, size_t failures, struct art_file *file)
{
    size_t index = 0;
    while (fits(cells, cells->items[index])) {
        ++index;
    }
    const struct cell cell = cells->items[index];
    const size_t column = index % cells->columns;
    const size_t row = index / cells->columns;
    struct buffer colours = {0};
    struct buffer rule = {0};
    for (uint8_t colour = 0; colour <= COLOUR_TRANSPARENT; ++colour) {
        if ((cell.colours & BIT(colour)) != 0) {
            buffer_list(&colours, "%s", colour_name(colour));
        }
    }
    explain_rule(cells, cell, &rule);
    if (failures > 1) {
        buffer_print(&rule, ". In all, %zu do not fit", failures);
    }
    error_set(file->error, STATUS_BAD_INPUT,
              "%s: the %s at column %zu, row %zu (from pixel %zu, %zu) has %d colours: %s. %s",
              file->path, cells->kind == CELL_SPRITE ? "sprite" : "cell", column, row,
              column * cells->width / cells->image->stretch, row * cells->height,
              __builtin_popcount(cell.colours), (const char *)colours.bytes,
              (const char *)rule.bytes);
    free(rule.bytes);
    free(colours.bytes);
    return false;
}

bool cells_open(struct cells *cells, const struct image *image, enum cell_kind kind,
                enum resolution resolution, struct art_file *file)
{
    *cells = (struct cells){.image = image,
                            .kind = kind,
                            .width = kind == CELL_SPRITE ? SPRITE_WIDTH : 8,
                            .height = kind == CELL_SPRITE ? SPRITE_HEIGHT : 8};
    cells->columns = image->width / cells->width;
    cells->count = cells->columns * (image->height / cells->height);
    cells->items = memory_new(cells->count, sizeof *cells->items);
    for (size_t index = 0; index < cells->count; ++index) {
        cells->items[index] = measure(cells, index);
    }
    struct cells multicolour = *cells;
    multicolour.is_multicolour = true;
    size_t failures = resolution != RESOLUTION_MULTICOLOUR ? choose_shared(cells) : SIZE_MAX;
    if (failures > 0 && resolution != RESOLUTION_HIRES) {
        const size_t multicolour_failures = choose_shared(&multicolour);
        if (multicolour_failures < failures) {
            failures = multicolour_failures;
            *cells = multicolour;
        }
    }
    return failures == 0 || refuse_first_failure(cells, failures, file);
}

/* The bits that stand for each colour in this cell. Whatever is left out is 0. */
static void assign_bits(const struct cells *cells, const struct encoded_cell *encoded,
                        size_t own_count, uint8_t *bits_of)
{
    if (cells->kind == CELL_BITMAP) {
        for (size_t at = 0; at < own_count; ++at) {
            bits_of[encoded->own[at]] = (uint8_t)(at + encoded->is_multicolour);
        }
        return;
    }
    const bool is_sprite = cells->kind == CELL_SPRITE;
    if (encoded->is_multicolour) {
        bits_of[cells->shared[1]] = 1;
        bits_of[cells->shared[2]] = is_sprite ? 3 : 2;
    }
    if (own_count > 0) {
        bits_of[encoded->own[0]] = !encoded->is_multicolour ? 1 : is_sprite ? 2 : 3;
    }
}

struct encoded_cell cells_encode(const struct cells *cells, size_t index)
{
    const struct cell cell = cells->items[index];
    struct encoded_cell encoded = {.is_multicolour = is_multicolour(cells, cell)};
    size_t own_count = 0;
    for (uint32_t own = own_colours(cells, cell); own != 0; own &= own - 1) {
        encoded.own[own_count++] = (uint8_t)__builtin_ctz(own);
    }
    uint8_t bits_of[COLOUR_COUNT + 1] = {0};
    assign_bits(cells, &encoded, own_count, bits_of);
    const size_t step = encoded.is_multicolour ? 2 : 1;
    const uint8_t *const pixels = first_pixel(cells, index);
    for (size_t at = 0; at < cells->width * cells->height; at += step) {
        const uint8_t colour = pixels[at / cells->width * cells->image->width + at % cells->width];
        encoded.bytes[at / 8] |= (uint8_t)(bits_of[colour] << (8 - step - at % 8));
    }
    return encoded;
}
