/* The packer of manor's worlds: the whole file, and its rooms with their exits and enemies. */
#include <strings.h>

#include "packer.h"

static const char *const sides[SIDE_COUNT] = {"up", "down", "left", "right"};
static const enum side opposite[SIDE_COUNT] = {SIDE_DOWN, SIDE_UP, SIDE_RIGHT, SIDE_LEFT};

struct house {
    struct world *world;
    const cJSON *items[MAX_ROOMS];
    struct map maps[MAX_ROOMS];
};

static uint8_t find_room(const struct house *house, const cJSON *item)
{
    const char *const name = pack_string(house->world->pack, item);
    for (uint8_t room = 0; room < data.room_count; ++room) {
        if (strcasecmp(house->items[room]->string, name) == 0) {
            return room;
        }
    }
    pack_fail(house->world->pack, item, "there is no room '%s' in \"rooms\"", name);
}

/* Counts the tiles of a side that are not wall, and gives the last. */
static size_t find_gaps(const struct house *house, uint8_t room, enum side side,
                        struct room_exit *gap)
{
    const bool is_row = side == SIDE_UP || side == SIDE_DOWN;
    size_t count = 0;
    for (uint8_t along = 0; along < (is_row ? ROOM_COLUMNS : ROOM_ROWS); ++along) {
        const uint8_t column = is_row ? along : side == SIDE_LEFT ? 0 : ROOM_COLUMNS - 1;
        const uint8_t row = !is_row ? along : side == SIDE_UP ? 0 : ROOM_ROWS - 1;
        if (data.tile_kind[house->maps[room].tiles[row][column]] != KIND_WALL) {
            *gap = (struct room_exit){room, column, row};
            ++count;
        }
    }
    return count;
}

static bool is_floor(const struct house *house, struct room_exit place)
{
    return data.tile_kind[house->maps[place.room].tiles[place.row][place.column]] == KIND_FLOOR;
}

static struct room_exit read_exit(const struct house *house, uint8_t room, enum side side)
{
    struct pack *const pack = house->world->pack;
    const cJSON *const item =
        pack_optional(pack_optional(house->items[room], "exits"), sides[side]);
    struct room_exit gap = {NO_ROOM, 0, 0};
    const size_t gaps = find_gaps(house, room, side, &gap);
    if (item == NULL && gaps != 0) {
        pack_fail(pack, house->items[room],
                  "its wall has a gap at column %d, row %d, but no exit %s", gap.column, gap.row,
                  sides[side]);
    }
    if (item == NULL) {
        return gap;
    }
    if (gaps == 0) {
        pack_fail(pack, item, "the wall on that side has no gap");
    }
    if (find_gaps(house, find_room(house, item), opposite[side], &gap) != 1 ||
        !is_floor(house, gap)) {
        pack_fail(pack, item,
                  "that room needs just one gap, of floor, in its '%s' wall to arrive by",
                  sides[opposite[side]]);
    }
    return gap;
}

struct point {
    int x; /* in half tiles */
    int y;
};

/* A path of two points is there and back, either twice or by way of its middle. */
static void read_corners(struct pack *pack, const cJSON *item, struct point corners[LEG_COUNT])
{
    const cJSON *const path = pack_member(pack, item, "path");
    const bool is_fast = pack_flag(pack, item, "fast");
    size_t count = pack_array(pack, path, 2, LEG_COUNT, "points");
    if (count != 2 && (count != LEG_COUNT || is_fast)) {
        pack_fail(pack, path, "a path has 2 points, or 4 if it is not \"fast\"");
    }
    count = 0;
    for (const cJSON *point = path->child; point != NULL; point = point->next) {
        pack_array(pack, point, 2, 2, "numbers");
        corners[count].x = 2 * (int)pack_number(pack, point->child, 0, ROOM_COLUMNS - 1);
        corners[count++].y = 2 * (int)pack_number(pack, point->child->next, 0, ROOM_ROWS - 1);
    }
    if (count == 2) {
        const struct point end = corners[1];
        const struct point middle = {(corners[0].x + end.x) / 2, (corners[0].y + end.y) / 2};
        corners[1] = corners[3] = is_fast ? end : middle;
        corners[2] = is_fast ? corners[0] : end;
    }
}

static void read_enemy(struct pack *pack, const cJSON *item, size_t enemy)
{
    _Static_assert(TILE_SIZE / 2 << FRACTION_BITS == LEG_FRAMES,
                   "a speed of 1 must be half a tile a leg");
    struct point corners[LEG_COUNT] = {0};
    pack_object(pack, item, "kind path fast");
    if (enemy == MAX_ENEMIES) {
        pack_fail(pack, item, "a world may have %d enemies at most", MAX_ENEMIES);
    }
    data.enemy_kind[enemy] =
        (uint8_t)pack_choice(pack, pack_member(pack, item, "kind"), "ghost bat rat spider knight");
    read_corners(pack, item, corners);
    data.enemy_column[enemy] = (uint8_t)(corners[0].x / 2);
    data.enemy_row[enemy] = (uint8_t)(corners[0].y / 2);
    for (size_t leg = 0; leg < LEG_COUNT; ++leg) {
        const struct point to = corners[(leg + 1) % LEG_COUNT];
        int8_t *const speeds = data.enemy_speeds + enemy * ENEMY_SPEEDS + 2 * leg;
        speeds[0] = (int8_t)(to.x - corners[leg].x);
        speeds[1] = (int8_t)(to.y - corners[leg].y);
    }
}

static void read_enemies(struct pack *pack, const cJSON *list, uint8_t room)
{
    size_t enemy = data.first_enemy[room];
    if (list != NULL) {
        pack_array(pack, list, 0, ROOM_ENEMIES, "enemies");
        for (const cJSON *item = list->child; item != NULL; item = item->next) {
            read_enemy(pack, item, enemy++);
        }
    }
    data.first_enemy[room + 1] = (uint8_t)enemy;
}

static void finish_room(struct house *house, uint8_t room)
{
    struct world *const world = house->world;
    const cJSON *const item = house->items[room];
    struct room_plan *const plan = &house->maps[room].plan;
    if (pack_optional(item, "exits") != NULL) {
        pack_object(world->pack, pack_optional(item, "exits"), "up down left right");
    }
    for (enum side side = 0; side < SIDE_COUNT; ++side) {
        plan->head.exits[side] = read_exit(house, room, side);
    }
    for (size_t object = 0; object < plan->head.object_count; ++object) {
        if (data.tile_kind[plan->objects[object].type] == KIND_GEM &&
            data.gem_count++ == MAX_GEMS) {
            pack_fail(world->pack, item, "a world may have %d gems at most", MAX_GEMS);
        }
    }
    read_text(world, pack_member(world->pack, item, "name"),
              data.room_names + (size_t)room * NAME_SIZE, NAME_SIZE);
    read_enemies(world->pack, pack_optional(item, "enemies"), room);
    map_store(world, item, &house->maps[room], room);
}

static void read_rooms(struct house *house)
{
    struct pack *const pack = house->world->pack;
    const cJSON *const rooms = pack_member(pack, house->world->root, "rooms");
    if (!cJSON_IsObject(rooms) || cJSON_GetArraySize(rooms) > MAX_ROOMS) {
        pack_fail(pack, rooms, "expected an object with %d rooms at most", MAX_ROOMS);
    }
    /* All the maps first, since an exit may lead to a later room. */
    for (const cJSON *item = rooms->child; item != NULL; item = item->next) {
        if (cJSON_GetObjectItem(rooms, item->string) != item) {
            pack_fail(pack, item, "there is already a room of that name");
        }
        house->items[data.room_count] = pack_object(pack, item, "name colours exits map enemies");
        map_read(house->world, item, &house->maps[data.room_count++]);
    }
    for (uint8_t room = 0; room < data.room_count; ++room) {
        finish_room(house, room);
    }
}

static void read_start(const struct house *house)
{
    struct pack *const pack = house->world->pack;
    const cJSON *const item = pack_member(pack, house->world->root, "start");
    pack_object(pack, item, "room column row");
    data.start_room = find_room(house, pack_member(pack, item, "room"));
    data.start_column = pack_byte(pack, item, "column", 0, ROOM_COLUMNS - 1);
    data.start_row = pack_byte(pack, item, "row", 0, ROOM_ROWS - 1);
    if (!is_floor(house, (struct room_exit){data.start_room, data.start_column, data.start_row})) {
        pack_fail(pack, item, "that tile is not floor");
    }
}

void game_pack(struct pack *pack, const cJSON *root)
{
    pack_object(pack, root, "save_name lives start rooms title game_over ending tiles");
    struct world world = {pack, root, .records = {data.records, sizeof data.records, 0}};
    struct house *const house = pack_memory(pack, 1, sizeof *house);
    house->world = &world;
    pack_save_name(pack, pack_member(pack, root, "save_name"), data.save_name);
    data.lives = pack_byte(pack, root, "lives", 0, MAX_LIVES);
    pack_tiles(&world);
    read_rooms(house);
    read_start(house);
    pack_cards(&world);
}
