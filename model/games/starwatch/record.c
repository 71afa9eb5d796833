/* UNDO's position, and the saved record: a signature, the world's hash and a position. */
#include <string.h>

#include <twin64/storage.h>

#include "starwatch.h"

static const uint8_t signature[] = {'S', 'W', 1};

enum record {
    RECORD_HASH = sizeof signature,
    RECORD_POSITION = RECORD_HASH + HASH_SIZE
};

#define record storage_reply.bytes
#define saved (record + RECORD_POSITION)
#define record_size()                                                                  \
    ((uint8_t)(RECORD_POSITION + POSITION_FLAGS + data.flag_count + data.thing_count + \
               data.container_count))
#define turns_of(position) \
    ((uint16_t)((position)[POSITION_TURNS_LOW] | (uint16_t)(position)[POSITION_TURNS_HIGH] << 8))

static void write_position(register uint8_t *to)
{
    to[POSITION_ROOM] = game.room;
    to[POSITION_SCORE] = game.score;
    to[POSITION_TURNS_LOW] = (uint8_t)game.turns;
    to[POSITION_TURNS_HIGH] = (uint8_t)(game.turns >> 8);
    to += POSITION_FLAGS;
    memcpy(to, game.flags, data.flag_count);
    to += data.flag_count;
    memcpy(to, game.places, data.thing_count);
    to += data.thing_count;
    memcpy(to, game.is_open, data.container_count);
}

static void read_position(register const uint8_t *from)
{
    game.room = from[POSITION_ROOM];
    game.score = from[POSITION_SCORE];
    game.turns = turns_of(from);
    game.has_gone_back = 1;
    from += POSITION_FLAGS;
    memcpy(game.flags, from, data.flag_count);
    from += data.flag_count;
    memcpy(game.places, from, data.thing_count);
    from += data.thing_count;
    memcpy(game.is_open, from, data.container_count);
}

void record_keep_for_undo(void)
{
    /* In a dead end it stays as it is, so that UNDO leads out however long the player goes on. */
    if (!game.is_stuck) {
        write_position(game.undo);
    }
}

void record_undo(void)
{
    if (game.undo[POSITION_ROOM] == NOWHERE) {
        say(SAY_NOTHING_TO_UNDO);
        return;
    }
    read_position(game.undo);
    game.undo[POSITION_ROOM] = NOWHERE;
    say(SAY_UNDONE);
    verbs_look_around();
}

void record_begin_save(void)
{
    memcpy(record, signature, sizeof signature);
    memcpy(record + RECORD_HASH, data.hash, HASH_SIZE);
    write_position(saved);
    storage_save((const char *)data.save_name, record, record_size());
}

/* Returns 1 if storage did as it was asked, and otherwise says why not. */
static uint8_t storage_succeeded(void)
{
    switch (storage_reply.status) {
    case STORAGE_DONE:
        return 1;
    case STORAGE_NO_SAVE:
        say(SAY_NO_SAVE);
        break;
    case STORAGE_NO_DRIVE:
        say(SAY_NO_DRIVE);
        break;
    case STORAGE_DRIVE_ERROR:
        say(SAY_DRIVE_ERROR);
        break;
    default:
        say(SAY_SAVE_DAMAGED);
    }
    return 0;
}

uint8_t record_end_save(void)
{
    if (!storage_succeeded()) {
        return 0;
    }
    say(SAY_SAVED);
    return 1;
}

static uint8_t places_exist(register const uint8_t *places)
{
    uint8_t thing;
    uint8_t place;

    for (thing = 0; thing != data.thing_count; ++thing) {
        place = places[thing];
        if (place > data.room_count && place != CARRIED &&
            (uint8_t)(place ^ INSIDE) >= data.container_count) {
            return 0;
        }
    }
    return 1;
}

static uint8_t are_truth_values(const uint8_t *values, uint8_t count)
{
    uint8_t at;

    for (at = 0; at != count; ++at) {
        if (values[at] > 1) {
            return 0;
        }
    }
    return 1;
}

static uint8_t is_possible(void)
{
    const uint8_t *const flags = saved + POSITION_FLAGS;
    const uint8_t *const places = flags + data.flag_count;
    const uint8_t *const lids = places + data.thing_count;

    return saved[POSITION_ROOM] != NOWHERE && saved[POSITION_ROOM] <= data.room_count &&
           turns_of(saved) <= MAX_TURNS && are_truth_values(flags, data.flag_count) &&
           places_exist(places) && are_truth_values(lids, data.container_count);
}

/* The reply to a loaded record. Another world's may well have another size, so that comes later. */
static uint8_t validate_record(void)
{
    if (storage_reply.size < RECORD_POSITION || memcmp(record, signature, sizeof signature) != 0) {
        return SAY_SAVE_DAMAGED;
    }
    if (memcmp(record + RECORD_HASH, data.hash, HASH_SIZE) != 0) {
        return SAY_SAVE_FOREIGN;
    }
    if (storage_reply.size != record_size()) {
        return SAY_SAVE_DAMAGED;
    }
    return is_possible() ? SAY_LOADED : SAY_SAVE_IMPOSSIBLE;
}

uint8_t record_end_load(void)
{
    uint8_t reply;

    if (!storage_succeeded()) {
        return 0;
    }
    reply = validate_record();
    say(reply);
    if (reply != SAY_LOADED) {
        return 0;
    }
    record_keep_for_undo();
    read_position(saved);
    return 1;
}
