/* Finds the parts of the current room's record. They follow from game.room, so they are no state.
 */
#include "rooms.h"

const uint16_t *room_index;
const uint8_t *room_record;
const uint8_t *room_objects;
uint8_t room_object_count;
uint8_t room_found = NO_EXIT;

void room_find(void)
{
    room_found = game.room;
    room_index = data.index + (uint16_t)(game.room * INDEX_SIZE);
    room_record = data.records + room_index[INDEX_RECORD];
    room_objects = data.records + room_index[INDEX_OBJECTS];
    room_object_count = room_record[RECORD_OBJECT_COUNT];
}
