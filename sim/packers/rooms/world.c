/* The packer of rooms' worlds. docs/games/rooms.md has the JSON, and rooms.h the records. */
#include <string.h>

#include "pack/pack.h"
#include "pack/runs.h"
#include "rooms.h"

struct place {
    uint8_t room;
    uint8_t column;
    uint8_t row;
};

struct world {
    struct pack *pack;
    uint8_t tiles[MAX_ROOMS][ROOM_ROWS][ROOM_COLUMNS];
    size_t size; /* of the records so far */
};

static void read_tiles(struct world *world, const cJSON *rows, uint8_t room)
{
    pack_array(world->pack, rows, ROOM_ROWS, ROOM_ROWS, "rows");
    uint8_t row = 0;
    for (const cJSON *item = rows->child; item != NULL; item = item->next, ++row) {
        const char *const text = pack_string(world->pack, item);
        const size_t length = strspn(text, "#.");
        if (text[length] != '\0') {
            pack_fail(world->pack, item, "column %zu is neither '#' nor '.'", length);
        }
        if (length != ROOM_COLUMNS) {
            pack_fail(world->pack, item, "the row has %zu tiles, but a room is %d wide", length,
                      ROOM_COLUMNS);
        }
        for (size_t column = 0; column < length; ++column) {
            world->tiles[room][row][column] = text[column] == '#' ? TILE_WALL : TILE_FLOOR;
        }
    }
}

static struct place read_floor_cell(struct world *world, const cJSON *item, uint8_t room)
{
    const struct place place = {room, pack_byte(world->pack, item, "column", 0, ROOM_COLUMNS - 1),
                                pack_byte(world->pack, item, "row", 0, ROOM_ROWS - 1)};
    if (world->tiles[room][place.row][place.column] == TILE_WALL) {
        pack_fail(world->pack, item, "column %d, row %d of room %d is a wall", place.column,
                  place.row, room);
    }
    return place;
}

static struct place read_place(struct world *world, const cJSON *item)
{
    pack_object(world->pack, item, "room column row");
    const cJSON *const number = pack_member(world->pack, item, "room");
    const int64_t room = pack_number(world->pack, number, 0, INT32_MAX);
    if (room >= data.room_count) {
        pack_fail(world->pack, number, "there is no room %d: the rooms are 0 to %d", (int)room,
                  data.room_count - 1);
    }
    return read_floor_cell(world, item, (uint8_t)room);
}

static void append(struct world *world, const cJSON *room, const uint8_t *bytes, size_t size)
{
    if (world->size + size > sizeof data.records) {
        pack_fail(world->pack, room,
                  "the world is too big for the machine: with this room its records pass %zu bytes",
                  sizeof data.records);
    }
    memcpy(data.records + world->size, bytes, size);
    world->size += size;
}

static void append_header(struct world *world, const cJSON *room, uint8_t object_count)
{
    static const char *const sides[] = {"up", "down", "left", "right"};
    struct pack *const pack = world->pack;
    const cJSON *const exits = pack_optional(room, "exits");
    if (exits != NULL) {
        pack_object(pack, exits, "up down left right");
    }
    for (size_t side = 0; side < 4; ++side) {
        const cJSON *const exit = pack_optional(exits, sides[side]);
        const struct place to = exit ? read_place(world, exit) : (struct place){NO_EXIT, 0, 0};
        append(world, room, (const uint8_t[]){to.room, to.column, to.row}, EXIT_SIZE);
    }
    const uint8_t colour = pack_colour(pack, pack_member(pack, room, "colour"));
    append(world, room, (const uint8_t[]){colour, object_count}, 2);
}

static void append_objects(struct world *world, const cJSON *objects, uint8_t room)
{
    bool occupied[ROOM_ROWS][ROOM_COLUMNS] = {0};
    for (const cJSON *item = objects->child; item != NULL; item = item->next) {
        pack_object(world->pack, item, "type column row");
        pack_choice(world->pack, pack_member(world->pack, item, "type"), "key");
        const struct place at = read_floor_cell(world, item, room);
        if (occupied[at.row][at.column]) {
            pack_fail(world->pack, item, "another object lies in that cell");
        }
        if (data.key_count == MAX_KEYS) {
            pack_fail(world->pack, item, "a world may have %d keys at most", MAX_KEYS);
        }
        occupied[at.row][at.column] = true;
        ++data.key_count;
        append(world, item, (const uint8_t[]){OBJECT_KEY, at.column, at.row}, OBJECT_SIZE);
    }
}

static void append_record(struct world *world, const cJSON *item, uint8_t room)
{
    uint16_t *const index = &data.index[(size_t)room * INDEX_SIZE];
    const cJSON *const objects = pack_optional(item, "objects");
    const size_t count = objects ? pack_array(world->pack, objects, 0, MAX_OBJECTS, "objects") : 0;
    index[INDEX_RECORD] = (uint16_t)world->size;
    append_header(world, item, (uint8_t)count);
    for (size_t row = 0; row < ROOM_ROWS; ++row) {
        uint8_t codes[ROOM_COLUMNS + 2];
        index[INDEX_ROWS + row] = (uint16_t)world->size;
        append(world, item, codes, pack_runs(world->tiles[room][row], ROOM_COLUMNS, codes));
    }
    index[INDEX_OBJECTS] = (uint16_t)world->size;
    if (objects != NULL) {
        append_objects(world, objects, room);
    }
}

void game_pack(struct pack *pack, const cJSON *root)
{
    struct world *const world = pack_memory(pack, 1, sizeof *world);
    world->pack = pack;
    const cJSON *const rooms = pack_member(pack, pack_object(pack, root, "start rooms"), "rooms");
    data.room_count = (uint8_t)pack_array(pack, rooms, 1, MAX_ROOMS, "rooms");

    /* All the tiles first, since an exit may lead to a later room. */
    uint8_t room = 0;
    for (const cJSON *item = rooms->child; item != NULL; item = item->next) {
        pack_object(pack, item, "colour exits objects tiles");
        read_tiles(world, pack_member(pack, item, "tiles"), room++);
    }
    room = 0;
    for (const cJSON *item = rooms->child; item != NULL; item = item->next) {
        append_record(world, item, room++);
    }
    const struct place start = read_place(world, pack_member(pack, root, "start"));
    data.start[EXIT_ROOM] = start.room;
    data.start[EXIT_COLUMN] = start.column;
    data.start[EXIT_ROW] = start.row;
}
