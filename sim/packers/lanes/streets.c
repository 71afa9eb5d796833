/* lanes' packer: the tiles, and the streets that are built of them and of the font. */
#include <string.h>

#include <twin64/text.h>

#include "packer.h"

enum {
    MULTICOLOUR = 8 /* in a cell's colour */
};

/* What each character of a street's rows stands for. */
struct legend {
    bool is_known[UINT8_MAX + 1];
    uint8_t code[UINT8_MAX + 1];
    uint8_t mode[UINT8_MAX + 1];
};

/* Returns MULTICOLOUR or 0. */
static uint8_t read_pixels(struct pack *pack, const cJSON *rows, uint8_t *bytes)
{
    pack_array(pack, rows, GLYPH_SIZE, GLYPH_SIZE, "rows");
    const bool is_multicolour = strlen(pack_string(pack, rows->child)) == 4;
    const char *const pixels = is_multicolour ? ".123" : ".#";
    const size_t bits = is_multicolour ? 2 : 1;
    for (const cJSON *item = rows->child; item != NULL; item = item->next, ++bytes) {
        const char *row = pack_string(pack, item);
        if (strlen(row) != 8 / bits || row[strspn(row, pixels)] != '\0') {
            pack_fail(pack, item, "a tile's rows are all 8 pixels of \".#\", or all 4 of \".123\"");
        }
        for (; *row != '\0'; ++row) {
            *bytes = (uint8_t)(*bytes << bits | (strchr(pixels, *row) - pixels));
        }
    }
    return is_multicolour ? MULTICOLOUR : 0;
}

static void read_tiles(struct pack *pack, const cJSON *tiles, struct legend *legend)
{
    if (!cJSON_IsObject(tiles)) {
        pack_fail(pack, tiles, "expected an object of tiles, each named by one character");
    }
    size_t count = 0;
    for (const cJSON *item = tiles->child; item != NULL; item = item->next, ++count) {
        const uint8_t name = (uint8_t)item->string[0];
        if (strlen(item->string) != 1 || legend->code[name] >= FIRST_TILE) {
            pack_fail(pack, item, "a tile's name is one ASCII character that no other tile has");
        }
        if (count == MAX_TILES) {
            pack_fail(pack, item, "there may be %d tiles at most", MAX_TILES);
        }
        legend->is_known[name] = true;
        legend->code[name] = (uint8_t)(FIRST_TILE + count);
        legend->mode[name] = read_pixels(pack, item, data.tiles + count * GLYPH_SIZE);
    }
}

static const uint8_t *read_row(struct pack *pack, const cJSON *item)
{
    const char *const row = pack_string(pack, item);
    if (strlen(row) != SCREEN_COLUMNS) {
        pack_fail(pack, item, "the row has %zu cells, but a street is %d wide", strlen(row),
                  SCREEN_COLUMNS);
    }
    return (const uint8_t *)row;
}

static void read_cells(struct pack *pack, const cJSON *street, const struct legend *legend,
                       size_t cell)
{
    const cJSON *const rows = pack_member(pack, street, "rows");
    const cJSON *const colours = pack_member(pack, street, "colours");
    pack_array(pack, rows, STREET_ROWS, STREET_ROWS, "rows");
    pack_array(pack, colours, STREET_ROWS, STREET_ROWS, "rows");
    for (const cJSON *row = rows->child, *colour = colours->child; row != NULL;
         row = row->next, colour = colour->next) {
        const uint8_t *const names = read_row(pack, row);
        const uint8_t *const digits = read_row(pack, colour);
        for (size_t column = 0; column < SCREEN_COLUMNS; ++column, ++cell) {
            if (!legend->is_known[names[column]]) {
                pack_fail(pack, row, "column %zu is neither a tile nor in the font", column);
            }
            if (digits[column] < '0' || digits[column] > '7') {
                pack_fail(pack, colour, "column %zu is not a colour from 0 to 7", column);
            }
            data.street_codes[cell] = legend->code[names[column]];
            data.street_colours[cell] =
                (uint8_t)((digits[column] - '0') | legend->mode[names[column]]);
        }
    }
}

void lanes_pack_streets(struct pack *pack, const cJSON *root)
{
    struct legend legend = {0};
    for (size_t character = ' '; character <= '_'; ++character) {
        legend.is_known[character] = true;
        legend.code[character] = SCREEN_CODE(character);
    }
    read_tiles(pack, pack_member(pack, root, "tiles"), &legend);

    const cJSON *const streets = pack_member(pack, root, "streets");
    pack_array(pack, streets, 1, MAX_STREETS, "streets");
    uint8_t street = 0;
    for (const cJSON *item = streets->child; item != NULL; item = item->next, ++street) {
        pack_object(pack, item, "name dark light rows colours");
        lanes_check_name(pack, root, "streets", item, street);
        data.street_dark[street] = pack_colour(pack, pack_member(pack, item, "dark"));
        data.street_light[street] = pack_colour(pack, pack_member(pack, item, "light"));
        read_cells(pack, item, &legend, (size_t)street * STREET_CELLS);
    }
}
