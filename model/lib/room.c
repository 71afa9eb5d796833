#include <twin64/room.h>

#include <twin64/c64.h>
#include <twin64/game.h>
#include <twin64/runs.h>

struct open_room this_room = {NO_ROOM, 0, 0, 0, 0, 0};

/* room_object_at runs on every frame, and cc65 searches plain arrays fastest. */
static uint8_t object_columns[ROOM_MAX_OBJECTS];
static uint8_t object_rows[ROOM_MAX_OBJECTS];

ZERO_PAGE(static uint8_t count; static uint8_t code; static uint8_t base; static uint8_t rows_left;)

void room_open(uint8_t number, const uint8_t *records, const uint16_t *index)
{
    register const struct room_object *object =
        (const struct room_object *)(records + index[ROOM_INDEX_OBJECTS]);

    this_room.number = number;
    this_room.records = records;
    this_room.row_offsets = index + ROOM_INDEX_ROWS;
    this_room.head = (const struct room_head *)(records + index[ROOM_INDEX_HEAD]);
    this_room.objects = object;
    this_room.object_count = this_room.head->object_count;
    for (count = 0; count != this_room.object_count; ++count) {
        code = object->column;
        object_columns[count] = code;
        code = object->row;
        object_rows[count] = code;
        ++object;
    }
}

uint8_t room_tile_at(uint8_t column, uint8_t row)
{
    return runs_tile_at(this_room.records + this_room.row_offsets[row], column);
}

uint8_t room_object_at(uint8_t column, uint8_t row)
{
    code = row;
    for (count = 0; count != this_room.object_count; ++count) {
        if (object_rows[count] == code && object_columns[count] == column) {
            return count;
        }
    }
    return NO_OBJECT;
}

/* This is most of a room change, hence the registers and the zero page. */
void room_unpack(uint8_t *to, uint8_t first_row, uint8_t row_count, uint8_t first_code)
{
    register const uint8_t *from = this_room.records + this_room.row_offsets[first_row];
    register uint8_t *cell = to;

    base = first_code;
    rows_left = row_count;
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
    } while (--rows_left);
}
