#include <twin64/room.h>

#include <twin64/c64.h>
#include <twin64/game.h>
#include <twin64/runs.h>
#include <twin64/static_locals.h>

struct open_room this_room = {NO_ROOM, 0, 0, 0, 0, 0};

uint8_t room_row_has_object[ROOM_MAX_ROWS];

/* cc65 searches plain arrays fastest. */
static uint8_t object_columns[ROOM_MAX_OBJECTS];
static uint8_t object_rows[ROOM_MAX_OBJECTS];

/* Reading tiles is the hot path of a walk, and unpacking them that of a room change. */
ZERO_PAGE(static const uint8_t *codes; static uint8_t at; static uint8_t count;)
ZERO_PAGE(static uint8_t code; static uint8_t base; static uint8_t left; static uint16_t offset;)

void room_open(uint8_t number, const uint8_t *records, const uint16_t *index)
{
    register const struct room_object *object =
        (const struct room_object *)(records + index[ROOM_INDEX_OBJECTS]);

    for (at = 0; at != this_room.object_count; ++at) {
        const uint8_t last_rooms_row = object_rows[at];

        room_row_has_object[last_rooms_row] = 0;
    }
    this_room.number = number;
    this_room.records = records;
    this_room.row_offsets = index + ROOM_INDEX_ROWS;
    this_room.head = (const struct room_head *)(records + index[ROOM_INDEX_HEAD]);
    this_room.objects = object;
    this_room.object_count = this_room.head->object_count;
    for (at = 0; at != this_room.object_count; ++at, ++object) {
        const uint8_t column = object->column;
        const uint8_t row = object->row;

        object_columns[at] = column;
        object_rows[at] = row;
        room_row_has_object[row] = 1;
    }
}

uint8_t room_tile_at(uint8_t column, uint8_t row)
{
    left = column;
    at = row;
    offset = this_room.row_offsets[at];
    codes = this_room.records;
    codes += offset;
    at = 0;
    for (;;) {
        count = codes[at];
        ++at;
        if (count & RUNS_REPEAT) {
            count &= RUNS_COUNT;
            if (left < count) {
                return codes[at];
            }
            ++at;
        } else {
            if (left < count) {
                at += left;
                return codes[at];
            }
            at += count;
        }
        left -= count;
    }
}

uint8_t room_find_object(uint8_t column, uint8_t row)
{
    for (at = 0; at != this_room.object_count; ++at) {
        if (object_columns[at] == column && object_rows[at] == row) {
            return at;
        }
    }
    return NO_OBJECT;
}

uint8_t room_take_object(uint8_t *taken, uint8_t object)
{
    const uint8_t before = *taken;
    const uint8_t after = before | (uint8_t)(1 << object);

    *taken = after;
    return after != before;
}

void room_unpack(uint8_t *to, uint8_t first_row, uint8_t row_count, uint8_t first_code)
{
    register const uint8_t *from = this_room.records + this_room.row_offsets[first_row];
    register uint8_t *cell = to;

    base = first_code;
    left = row_count;
    do {
        while (*from) {
            count = *from;
            ++from;
            if (count >= RUNS_REPEAT) {
                count &= RUNS_COUNT;
                if (*from) {
                    code = (uint8_t)(*from + base);
                    c64_fill(cell, code, count);
                }
                ++from;
                cell += count;
                continue;
            }
            do {
                if (*from) {
                    code = (uint8_t)(*from + base);
                    *cell = code;
                }
                ++from;
                ++cell;
            } while (--count);
        }
        ++from;
    } while (--left);
}
