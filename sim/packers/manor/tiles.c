/* The tiles, with their drawings, and maps that are made of them. */
#include <string.h>

#include "packer.h"

enum {
    SLOW_CLOCK_BIT = 16
};

static uint8_t find_tile(struct world *world, const cJSON *item, char letter)
{
    const char *const found = letter != '\0' ? strchr(world->letters, letter) : NULL;
    if (found == NULL) {
        pack_fail(world->pack, item, "expected one of the letters in \"tiles\": \"%s\"",
                  world->letters);
    }
    return (uint8_t)(found - world->letters);
}

static uint8_t read_tile_name(struct world *world, const cJSON *item)
{
    const char *const name = pack_string(world->pack, item);
    return find_tile(world, item, strlen(name) == 1 ? *name : '\0');
}

uint8_t read_text_colour(struct world *world, const cJSON *object)
{
    const cJSON *const item = pack_member(world->pack, object, "colour");
    const uint8_t colour = pack_colour(world->pack, item);
    if (colour >= MULTICOLOUR) {
        pack_fail(world->pack, item, "a multicolour screen has only colours 0 to 7 for this");
    }
    return colour;
}

/* Into four glyphs, row by row. Returns whether it is multicolour. */
static bool read_drawing(struct world *world, const cJSON *rows, uint8_t *glyphs)
{
    pack_array(world->pack, rows, TILE_SIZE, TILE_SIZE, "rows");
    const bool is_multicolour = strlen(pack_string(world->pack, rows->child)) == TILE_SIZE / 2;
    const char *const pixels = is_multicolour ? ".123" : ".#";
    const size_t bits = is_multicolour ? 2 : 1;
    size_t row = 0;
    for (const cJSON *item = rows->child; item != NULL; item = item->next, ++row) {
        const char *const text = pack_string(world->pack, item);
        if (strspn(text, pixels) != TILE_SIZE / bits || text[TILE_SIZE / bits] != '\0') {
            pack_fail(world->pack, item,
                      "a tile's rows are all 16 of '.' and '#', or all 8 of '.', '1', '2' and '3'");
        }
        size_t line = 0;
        for (const char *pixel = text; *pixel != '\0'; ++pixel) {
            line = line << bits | (size_t)(strchr(pixels, *pixel) - pixels);
        }
        uint8_t *const left = glyphs + row / GLYPH_SIZE * 2 * GLYPH_SIZE + row % GLYPH_SIZE;
        left[0] = (uint8_t)(line >> 8);
        left[GLYPH_SIZE] = (uint8_t)line;
    }
    return is_multicolour;
}

static void read_animation(struct world *world, const cJSON *rows, uint8_t tile)
{
    if (data.animation_count == MAX_ANIMATIONS) {
        pack_fail(world->pack, rows, "%d tiles at most may have a second drawing", MAX_ANIMATIONS);
    }
    const size_t at = data.animation_count++;
    data.animation_glyph[at] = data.tile_glyph[tile];
    data.animation_clock_bit[at] =
        data.tile_kind[tile] == KIND_SPIKES ? SPIKES_ARE_UP : SLOW_CLOCK_BIT;
    if (read_drawing(world, rows, data.second_drawings + at * TILE_BYTES) !=
        (data.tile_colour[tile] >= MULTICOLOUR)) {
        pack_fail(world->pack, rows, "these must be as wide as the tile's \"rows\"");
    }
}

static void read_look(struct world *world, const cJSON *item, uint8_t tile, size_t *drawing_count)
{
    const cJSON *const like = pack_optional(item, "like");
    data.tile_colour[tile] = read_text_colour(world, item);
    if (like != NULL) {
        const uint8_t other = read_tile_name(world, like);
        if (other >= tile) {
            pack_fail(world->pack, like, "a tile can only be like an earlier one");
        }
        data.tile_glyph[tile] = data.tile_glyph[other];
        data.tile_colour[tile] |= data.tile_colour[other] & MULTICOLOUR;
        return;
    }
    if (*drawing_count == MAX_DRAWINGS) {
        pack_fail(world->pack, item, "%d tiles at most may have \"rows\" of their own",
                  MAX_DRAWINGS);
    }
    data.tile_glyph[tile] = (uint8_t)(FIRST_TILE_GLYPH + *drawing_count * TILE_GLYPHS);
    if (read_drawing(world, pack_member(world->pack, item, "rows"),
                     data.drawings + (*drawing_count)++ * TILE_BYTES)) {
        data.tile_colour[tile] |= MULTICOLOUR;
    }
}

static void read_key(struct world *world, const cJSON *item, uint8_t tile, size_t number)
{
    const cJSON *const opens = pack_member(world->pack, item, "opens");
    const uint8_t door = read_tile_name(world, opens);
    if (number == MAX_KEYS) {
        pack_fail(world->pack, item, "a world may have %d keys at most", MAX_KEYS);
    }
    if (data.tile_kind[door] != KIND_DOOR || data.tile_key[door] != 0) {
        pack_fail(world->pack, opens, "that is not a door, or another key opens it");
    }
    data.tile_key[tile] = data.tile_key[door] = (uint8_t)(1 << number);
    data.key_colour[number] = data.tile_colour[tile] & (MULTICOLOUR - 1);
}

static void read_letters(struct world *world, const cJSON *tiles)
{
    if (!cJSON_IsObject(tiles) || tiles->child == NULL || cJSON_GetArraySize(tiles) > MAX_TILES) {
        pack_fail(world->pack, tiles, "expected an object with 1 to %d tiles", MAX_TILES);
    }
    size_t count = 0;
    for (const cJSON *item = tiles->child; item != NULL; item = item->next) {
        if (strlen(item->string) != 1 || strchr(world->letters, *item->string) != NULL) {
            pack_fail(world->pack, item, "a tile's key is one character that no other tile has");
        }
        world->letters[count++] = *item->string;
    }
}

/* Spikes come first, so that the picture never lags behind the rules. */
static void read_animations(struct world *world, const cJSON *tiles, bool of_spikes)
{
    uint8_t tile = 0;
    for (const cJSON *item = tiles->child; item != NULL; item = item->next, ++tile) {
        const cJSON *const rows = pack_optional(item, "second_rows");
        if (rows != NULL && (data.tile_kind[tile] == KIND_SPIKES) == of_spikes) {
            read_animation(world, rows, tile);
        }
    }
}

void pack_tiles(struct world *world)
{
    struct pack *const pack = world->pack;
    const cJSON *const tiles = pack_member(pack, world->root, "tiles");
    size_t drawing_count = 0;
    size_t key_count = 0;
    uint8_t tile = 0;
    read_letters(world, tiles);
    for (const cJSON *item = tiles->child; item != NULL; item = item->next, ++tile) {
        pack_object(pack, item, "name kind colour rows second_rows like opens");
        data.tile_kind[tile] =
            (uint8_t)pack_choice(pack, pack_member(pack, item, "kind"),
                                 "floor wall deadly spikes door key gem life goal");
        read_text(world, pack_member(pack, item, "name"),
                  data.tile_names + (size_t)tile * NAME_SIZE, NAME_SIZE);
        read_look(world, item, tile, &drawing_count);
    }
    if (data.tile_kind[0] != KIND_FLOOR) {
        pack_fail(pack, tiles->child, "the first tile must be a floor: an open door shows it");
    }
    tile = 0;
    for (const cJSON *item = tiles->child; item != NULL; item = item->next, ++tile) {
        if (data.tile_kind[tile] == KIND_KEY) {
            read_key(world, item, tile, key_count++);
        }
    }
    read_animations(world, tiles, true);
    read_animations(world, tiles, false);
}

static uint8_t commonest_floor(const struct map *map)
{
    size_t uses[MAX_TILES] = {0};
    uint8_t best = 0;
    for (size_t cell = 0; cell < sizeof map->tiles; ++cell) {
        const uint8_t tile = map->tiles[cell / ROOM_COLUMNS][cell % ROOM_COLUMNS];
        if (data.tile_kind[tile] == KIND_FLOOR && ++uses[tile] > uses[best]) {
            best = tile;
        }
    }
    return best;
}

static void lift_objects(struct world *world, const cJSON *rows, struct map *map)
{
    const uint8_t floor = commonest_floor(map);
    uint8_t doors = 0; /* their keys */
    for (uint8_t row = 0; row < ROOM_ROWS; ++row) {
        for (uint8_t column = 0; column < ROOM_COLUMNS; ++column) {
            uint8_t *const tile = &map->tiles[row][column];
            if (data.tile_kind[*tile] == KIND_DOOR) {
                if ((doors & data.tile_key[*tile]) != 0) {
                    pack_fail(world->pack, rows, "a room may have only one door for each key");
                }
                doors |= data.tile_key[*tile];
            }
            if (data.tile_kind[*tile] < KIND_KEY) {
                continue;
            }
            if (map->plan.head.object_count == ROOM_MAX_OBJECTS) {
                pack_fail(world->pack, rows, "a room may have %d things to take at most",
                          ROOM_MAX_OBJECTS);
            }
            map->plan.objects[map->plan.head.object_count++] =
                (struct room_object){*tile, column, row};
            *tile = floor;
        }
    }
}

void map_read(struct world *world, const cJSON *item, struct map *map)
{
    struct pack *const pack = world->pack;
    const cJSON *const rows = pack_member(pack, item, "map");
    const cJSON *const colours = pack_member(pack, item, "colours");
    pack_array(pack, rows, ROOM_ROWS, ROOM_ROWS, "rows");
    pack_array(pack, colours, 2, 2, "colours");
    map->plan = (struct room_plan){.tiles = (const uint8_t *)map->tiles,
                                   .columns = ROOM_COLUMNS,
                                   .rows = ROOM_ROWS,
                                   .has_no_runs = true};
    map->plan.head.colour = pack_colour(pack, colours->child);
    map->plan.head.colour |= (uint8_t)(pack_colour(pack, colours->child->next) << 4);
    size_t row = 0;
    for (const cJSON *line = rows->child; line != NULL; line = line->next, ++row) {
        const char *const text = pack_string(pack, line);
        const size_t length = strspn(text, world->letters);
        if (text[length] != '\0') {
            pack_fail(pack, line, "column %zu has a letter that is not in \"tiles\"", length);
        }
        if (length != ROOM_COLUMNS) {
            pack_fail(pack, line, "the row has %zu tiles, but a room is %d wide", length,
                      ROOM_COLUMNS);
        }
        for (size_t column = 0; column < length; ++column) {
            map->tiles[row][column] = find_tile(world, line, text[column]);
        }
    }
    lift_objects(world, rows, map);
}

void map_store(struct world *world, const cJSON *item, const struct map *map, size_t record)
{
    pack_room(world->pack, item, &map->plan, &world->records, data.index + record * INDEX_SIZE);
}
