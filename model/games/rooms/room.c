/* Finds the parts of the current room's record. They follow from game.room, so they are no state.
 */
#include "rooms.h"

const uint16_t *room_index;
const uint8_t *room_record;
uint8_t room_object_count;
uint8_t object_column[MAX_OBJECTS];
uint8_t object_row[MAX_OBJECTS];
uint8_t room_found = NO_EXIT;

void room_find(void)
{
    register const uint8_t *object;
    static uint8_t at;
    static uint8_t place;

    room_found = game.room;
    room_index = data.index + (uint16_t)(game.room * INDEX_SIZE);
    room_record = data.records + room_index[INDEX_RECORD];
    room_object_count = room_record[RECORD_OBJECT_COUNT];
    object = data.records + room_index[INDEX_OBJECTS];
    for (at = 0; at != room_object_count; ++at) {
        place = object[OBJECT_COLUMN];
        object_column[at] = place;
        place = object[OBJECT_ROW];
        object_row[at] = place;
        object += OBJECT_SIZE;
    }
}
