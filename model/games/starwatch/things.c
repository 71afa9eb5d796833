/* Where things are: what is near, what is lit, what is in reach, and lists of them. */
#include "starwatch.h"

/* Carried, lying in the room, or in an open container there. */
static uint8_t is_near(uint8_t thing)
{
    const uint8_t place = game.places[thing];
    uint8_t container;

    if (place == CARRIED) {
        return 1;
    }
    if (place < INSIDE) {
        return place == game.room;
    }
    container = place ^ INSIDE;
    return game.is_open[container] && game.places[container] == game.room;
}

uint8_t room_is_lit(void)
{
    uint8_t light;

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
    return game.places[thing] == CARRIED || (is_near(thing) && room_is_lit());
}

/* Of several with one noun, GET prefers one that is not held, and other verbs one that is. */
uint8_t things_find(uint8_t verb, uint8_t noun)
{
    const uint8_t wanted = noun; /* cc65 reads a local faster than a parameter */
    uint8_t found = NO_THING;
    uint8_t thing;

    if (wanted < FIRST_OWN_NOUN) {
        return NO_THING;
    }
    for (thing = 0; thing != data.thing_count; ++thing) {
        if (data.thing_noun[thing] == wanted && thing_is_in_reach(thing)) {
            if ((game.places[thing] == CARRIED) != (verb == VERB_GET)) {
                return thing;
            }
            if (found == NO_THING) {
                found = thing;
            }
        }
    }
    return found;
}

static const uint8_t *find_in_scenery_of(uint8_t room, uint8_t noun)
{
    register const uint8_t *entry = data.store + data.scenery_at[room];
    const uint8_t wanted = noun;
    uint8_t listed;
    uint8_t way;

    for (; (listed = entry[SCENERY_NOUN]) != NO_NOUN; entry += SCENERY_SIZE) {
        if (listed == wanted) {
            way = entry[SCENERY_WAY];
            if (way < PART_OF || thing_is_in_reach(way ^ PART_OF)) {
                return entry;
            }
        }
    }
    return NULL;
}

const uint8_t *scenery_find(uint8_t noun)
{
    const uint8_t *const entry = find_in_scenery_of(game.room, noun);

    return entry != NULL ? entry : find_in_scenery_of(NOWHERE, noun);
}

uint8_t things_count(uint8_t place)
{
    uint8_t count = 0;
    uint8_t thing;

    for (thing = 0; thing != data.thing_count; ++thing) {
        if (game.places[thing] == place) {
            ++count;
        }
    }
    return count;
}

uint8_t things_list(uint8_t opening, uint8_t place)
{
    const uint8_t wanted = place;
    uint8_t count = 0;
    uint8_t thing;

    for (thing = 0; thing != data.thing_count; ++thing) {
        if (game.places[thing] == wanted && data.thing_kind[thing] != KIND_SCENERY) {
            say(count == 0 ? opening : PIECE_COMMA);
            say(data.thing_name[thing]);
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
    uint16_t checksum = 0;
    uint8_t thing;

    for (thing = 0; thing != data.thing_count; ++thing) {
        checksum = (uint16_t)(checksum * 31U + game.places[thing]);
    }
    return checksum;
}
