/* From rows of pixels to multicolour glyphs, and runs of them. */
#include <ctype.h>
#include <string.h>

#include <twin64/text.h>

#include "pack/runs.h"
#include "packer.h"

enum {
    CELL_WIDTH = 4, /* in pixels */
    PICTURE_WIDTH = SCREEN_COLUMNS * CELL_WIDTH,
    PICTURE_HEIGHT = PICTURE_ROWS * GLYPH_SIZE,
    OWN_COLOUR = 3, /* the pixel value that shows a cell's own colour */
    LOW_GLYPHS = REVERSE - GLYPH_RULE - 1,
    MAX_GLYPHS = LOW_GLYPHS + FONT_SIZE,
    ANY_COLOUR = 0
};

/* Black and the two shared colours, and then colours 1 to 7. */
static const char pixel_letters[] = ".12wrcpgby";

struct picture {
    struct world *world;
    const cJSON *item;
    uint8_t cells[PICTURE_ROWS][SCREEN_COLUMNS][GLYPH_SIZE];
    uint8_t colours[PICTURE_ROWS][SCREEN_COLUMNS];
    uint8_t glyphs[MAX_GLYPHS][GLYPH_SIZE];
    size_t glyph_count;
};

static void read_pixels(struct picture *picture, const cJSON *item, size_t y)
{
    struct pack *const pack = picture->world->pack;
    const char *const pixels = pack_string(pack, item);
    for (size_t x = 0; pixels[x] != '\0'; ++x) {
        const char *const letter = strchr(pixel_letters, tolower((unsigned char)pixels[x]));
        if (x == PICTURE_WIDTH) {
            pack_fail(pack, item, "%zu pixels, but a picture is %d wide", strlen(pixels),
                      PICTURE_WIDTH);
        }
        if (letter == NULL) {
            pack_fail(pack, item, "pixel %zu is not one of \"%s\"", x + 1, pixel_letters);
        }
        size_t value = (size_t)(letter - pixel_letters);
        if (value >= OWN_COLOUR) {
            uint8_t *const colour = &picture->colours[y / GLYPH_SIZE][x / CELL_WIDTH];
            const uint8_t wanted = (uint8_t)(MULTICOLOUR | (WHITE + value - OWN_COLOUR));
            if (*colour != ANY_COLOUR && *colour != wanted) {
                pack_fail(pack, item,
                          "pixel %zu is '%c', but its cell of 4 x 8 pixels has '%c' already, and "
                          "may have only one letter",
                          x + 1, *letter,
                          pixel_letters[*colour - MULTICOLOUR - WHITE + OWN_COLOUR]);
            }
            *colour = wanted;
            value = OWN_COLOUR;
        }
        picture->cells[y / GLYPH_SIZE][x / CELL_WIDTH][y % GLYPH_SIZE] |=
            (uint8_t)(value << 2 * (CELL_WIDTH - 1 - x % CELL_WIDTH));
    }
}

/* The font has the lower half of the plain codes and of the reversed ones. */
static uint8_t code_of_glyph(size_t glyph)
{
    return (uint8_t)(GLYPH_RULE + 1 + glyph + (glyph < LOW_GLYPHS ? 0 : FONT_SIZE));
}

static uint8_t code_of_cell(struct picture *picture, const uint8_t cell[GLYPH_SIZE])
{
    if (memcmp(cell, cell + 1, GLYPH_SIZE - 1) == 0 && (cell[0] == 0 || cell[0] == 0xFF)) {
        return ' ' | (cell[0] & REVERSE);
    }
    for (size_t glyph = 0; glyph < picture->glyph_count; ++glyph) {
        if (memcmp(picture->glyphs[glyph], cell, GLYPH_SIZE) == 0) {
            return code_of_glyph(glyph);
        }
    }
    if (picture->glyph_count == MAX_GLYPHS) {
        pack_fail(picture->world->pack, picture->item,
                  "a picture may have %d different cells of 4 x 8 pixels at most", MAX_GLYPHS);
    }
    memcpy(picture->glyphs[picture->glyph_count], cell, GLYPH_SIZE);
    return code_of_glyph(picture->glyph_count++);
}

static void append(struct picture *picture, const uint8_t *bytes, size_t size)
{
    store_append(picture->world, picture->item, bytes, size);
}

static void append_batch(struct picture *picture, size_t first)
{
    const size_t left = picture->glyph_count - first;
    const size_t count = left < BATCH_SIZE ? left : BATCH_SIZE;
    append(picture, (const uint8_t[]){(uint8_t)count, code_of_glyph(first)}, 2);
    uint8_t before = 0;
    for (size_t glyph = first; glyph < first + count; ++glyph) {
        uint8_t packed[1 + GLYPH_SIZE] = {0};
        size_t size = 1;
        for (size_t line = 0; line < GLYPH_SIZE; ++line) {
            if (picture->glyphs[glyph][line] != before) {
                packed[0] |= (uint8_t)(1 << line);
                packed[size++] = before = picture->glyphs[glyph][line];
            }
        }
        append(picture, packed, size);
    }
}

/* A cell that shows no colour of its own takes its neighbour's, which lengthens the run. */
static void spread_colours(uint8_t colours[SCREEN_COLUMNS])
{
    uint8_t colour = MULTICOLOUR;
    for (size_t column = SCREEN_COLUMNS; column-- > 0;) {
        colour = colours[column] != ANY_COLOUR ? colours[column] : colour;
    }
    for (size_t column = 0; column < SCREEN_COLUMNS; ++column) {
        colour = colours[column] != ANY_COLOUR ? colours[column] : colour;
        colours[column] = colour;
    }
}

static void append_runs(struct picture *picture, const uint8_t row[SCREEN_COLUMNS])
{
    uint8_t runs[SCREEN_COLUMNS + 2];
    append(picture, runs, pack_runs(row, SCREEN_COLUMNS, runs));
}

static uint16_t store_picture(struct picture *picture, const uint8_t shared[2])
{
    _Static_assert(LOW_GLYPHS % BATCH_SIZE == 0, "a batch's screen codes must have no gap");
    uint8_t codes[PICTURE_ROWS][SCREEN_COLUMNS];
    for (size_t row = 0; row < PICTURE_ROWS; ++row) {
        for (size_t column = 0; column < SCREEN_COLUMNS; ++column) {
            codes[row][column] = code_of_cell(picture, picture->cells[row][column]);
        }
    }
    const uint8_t head[PICTURE_HEAD_SIZE] = {
        shared[0], shared[1], (uint8_t)((picture->glyph_count + BATCH_SIZE - 1) / BATCH_SIZE)};
    const uint16_t offset = store_append(picture->world, picture->item, head, sizeof head);
    for (size_t first = 0; first < picture->glyph_count; first += BATCH_SIZE) {
        append_batch(picture, first);
    }
    for (size_t row = 0; row < PICTURE_ROWS; ++row) {
        spread_colours(picture->colours[row]);
        append_runs(picture, picture->colours[row]);
        append_runs(picture, codes[row]);
    }
    return offset;
}

static uint16_t read_picture(struct picture *picture)
{
    struct pack *const pack = picture->world->pack;
    const cJSON *const colours =
        pack_member(pack, pack_object(pack, picture->item, "colours rows"), "colours");
    const cJSON *const rows = pack_member(pack, picture->item, "rows");
    pack_array(pack, colours, 2, 2, "shared colours");
    pack_array(pack, rows, 0, PICTURE_HEIGHT, "rows");
    size_t y = 0;
    for (const cJSON *row = rows->child; row != NULL; row = row->next) {
        read_pixels(picture, row, y++);
    }
    return store_picture(picture, (const uint8_t[]){pack_colour(pack, colours->child),
                                                    pack_colour(pack, colours->child->next)});
}

/* Picture 0 is blank, for whatever names none. */
void pack_pictures(struct world *world)
{
    struct picture picture = {.world = world, .item = world->root};
    data.picture_at[0] = store_picture(&picture, (const uint8_t[]){BLACK, BLACK});
    const cJSON *const section = names_section(world, "pictures");
    for (const cJSON *item = first_of(section); item != NULL; item = item->next) {
        const uint8_t number = names_add(world, &world->pictures, item, item->string);
        picture = (struct picture){.world = world, .item = item};
        data.picture_at[number] = read_picture(&picture);
    }
}
