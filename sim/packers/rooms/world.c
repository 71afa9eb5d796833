/* The packer of rooms' worlds. docs/games/rooms.md has the JSON, and twin64/room.h the records. */
#include <string.h>

#include "pack/room.h"
#include "rooms.h"

struct world {
    struct pack *pack;
    uint8_t tiles[MAX_ROOMS][ROOM_ROWS][ROOM_COLUMNS];
    struct room_records records;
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

static struct room_exit read_floor_cell(struct world *world, const cJSON *item, uint8_t room)
{
    const struct room_exit place = {room,
                                    pack_byte(world->pack, item, "column", 0, ROOM_COLUMNS - 1),
                                    pack_byte(world->pack, item, "row", 0, ROOM_ROWS - 1)};
    if (world->tiles[room][place.row][place.column] == TILE_WALL) {
        pack_fail(world->pack, item, "column %d, row %d of room %d is a wall", place.column,
                  place.row, room);
    }
    return place;
}

static struct room_exit read_place(struct world *world, const cJSON *item)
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

static void read_exits(struct world *world, const cJSON *exits, struct room_head *head)
{
    static const char *const sides[SIDE_COUNT] = {"up", "down", "left", "right"};
    if (exits != NULL) {
        pack_object(world->pack, exits, "up down left right");
    }
    for (size_t side = 0; side < SIDE_COUNT; ++side) {
        const cJSON *const exit = pack_optional(exits, sides[side]);
        head->exits[side] = exit ? read_place(world, exit) : (struct room_exit){NO_ROOM, 0, 0};
    }
}

static void read_objects(struct world *world, const cJSON *objects, uint8_t room,
                         struct room_plan *plan)
{
    bool occupied[ROOM_ROWS][ROOM_COLUMNS] = {0};
    pack_array(world->pack, objects, 0, ROOM_MAX_OBJECTS, "objects");
    for (const cJSON *item = objects->child; item != NULL; item = item->next) {
        pack_object(world->pack, item, "type column row");
        pack_choice(world->pack, pack_member(world->pack, item, "type"), "key");
        const struct room_exit at = read_floor_cell(world, item, room);
        if (occupied[at.row][at.column]) {
            pack_fail(world->pack, item, "another object lies in that cell");
        }
        if (data.key_count == MAX_KEYS) {
            pack_fail(world->pack, item, "a world may have %d keys at most", MAX_KEYS);
        }
        occupied[at.row][at.column] = true;
        ++data.key_count;
        plan->objects[plan->head.object_count++] =
            (struct room_object){OBJECT_KEY, at.column, at.row};
    }
}

static void append_record(struct world *world, const cJSON *item, uint8_t room)
{
    struct room_plan plan = {
        .tiles = (const uint8_t *)world->tiles[room], .columns = ROOM_COLUMNS, .rows = ROOM_ROWS};
    read_exits(world, pack_optional(item, "exits"), &plan.head);
    plan.head.colour = pack_colour(world->pack, pack_member(world->pack, item, "colour"));
    if (pack_optional(item, "objects") != NULL) {
        read_objects(world, pack_optional(item, "objects"), room, &plan);
    }
    data.index_at[room] = (uint16_t)(room * INDEX_SIZE);
    pack_room(world->pack, item, &plan, &world->records, &data.index[data.index_at[room]]);
}

void game_pack(struct pack *pack, const cJSON *root)
{
    struct world *const world = pack_memory(pack, 1, sizeof *world);
    world->pack = pack;
    world->records = (struct room_records){data.records, sizeof data.records, 0};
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
    const struct room_exit start = read_place(world, pack_member(pack, root, "start"));
    data.start_room = start.room;
    data.start_column = start.column;
    data.start_row = start.row;
}
