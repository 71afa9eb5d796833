/* Where things are: what is near, what is lit, what is in reach, and lists of them. */
#include "starwatch.h"

ZERO_PAGE(static uint8_t each; static uint8_t wanted; static uint8_t count; static uint8_t where;)

/* Carried, lying in the room, or in an open container there. */
static uint8_t is_near(uint8_t thing)
{
    where = game.places[thing];
    if (where == CARRIED) {
        return 1;
    }
    if (where >= INSIDE) {
        where ^= INSIDE;
        if (!game.is_open[where]) {
            return 0;
        }
        where = game.places[where];
    }
    return where == game.room;
}

uint8_t room_is_lit(void)
{
    static uint8_t light;

    if (!data.room_is_dark[game.room]) {
        return 1;
    }
    for (light = 0; light != data.light_count; ++light) {
        if (is_near(data.lights[light])) {
            return 1;
        }
    }
    return 0;
}

uint8_t thing_is_in_reach(uint8_t thing)
{
    if (game.places[thing] == CARRIED) {
        return 1;
    }
    return is_near(thing) && room_is_lit();
}

/* Of several with one noun, GET prefers one that is not held, and other verbs one that
 * is. */
uint8_t things_find(uint8_t noun)
{
    static uint8_t found;

    found = NO_THING;
    wanted = noun;
    if (wanted < FIRST_OWN_NOUN) {
        return NO_THING;
    }
    for (each = 0; each != data.thing_count; ++each) {
        if (data.thing_noun[each] == wanted && thing_is_in_reach(each)) {
            if ((game.places[each] == CARRIED) != (game.verb == VERB_GET)) {
                return each;
            }
            if (found == NO_THING) {
                found = each;
            }
        }
    }
    return found;
}

uint8_t things_count(uint8_t place)
{
    wanted = place;
    count = 0;
    for (each = 0; each != data.thing_count; ++each) {
        if (game.places[each] == wanted) {
            ++count;
        }
    }
    return count;
}

uint8_t things_list(uint8_t opening, uint8_t place)
{
    wanted = place;
    count = 0;
    for (each = 0; each != data.thing_count; ++each) {
        if (game.places[each] == wanted && data.thing_kind[each] != KIND_SCENERY) {
            say(count == 0 ? opening : PIECE_COMMA);
            say(data.thing_name[each]);
            ++count;
        }
    }
    if (count > 1) {
        game.queue[game.queue_count - 2] = PIECE_AND;
    }
    if (count != 0) {
        say(SAY_FULL_STOP);
    }
    return count;
}

uint16_t things_checksum(void)
{
    static uint16_t checksum;

    checksum = 0;
    for (each = 0; each != data.thing_count; ++each) {
        checksum = (uint16_t)(checksum * 31U + game.places[each]);
    }
    return checksum;
}
