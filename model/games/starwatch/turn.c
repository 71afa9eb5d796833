/* From a parsed command to its end: IT, ALL, AGAIN, the turn itself, and an ending. */
#include <string.h>

#include <twin64/storage.h>

#include "starwatch.h"

static void end_game(void)
{
    static uint8_t rank;

    /* The ranks fall, and the last is for a score of 0. */
    for (rank = 0; game.score < data.rank_score[rank]; ++rank) {
    }
    say(SAY_SCORE);
    say(data.rank_text[rank]);
    say(SAY_PLAY_AGAIN);
    game.key_count = 0;
    memset(game.keys, 0, sizeof game.keys);
}

static void end_turn(void)
{
    if (game.over == OVER_NOT) {
        actions_run_occurrences();
    }
    if (game.over != OVER_NOT) {
        end_game();
    }
}

/* Moves game.next_of_all on to a thing that ALL means. Returns 0 if none is left. */
static uint8_t find_next_of_all(void)
{
    static uint8_t thing;

    for (thing = game.next_of_all; thing != data.thing_count; ++thing) {
        if (game.places[thing] == CARRIED
                ? game.verb == VERB_DROP
                : game.verb == VERB_GET && data.thing_kind[thing] == KIND_PORTABLE &&
                      thing_is_in_reach(thing)) {
            game.next_of_all = thing;
            return 1;
        }
    }
    return 0;
}

/* Each thing has a frame of its own, and goes through the world's table as if it were named. */
static void do_next_of_all(void)
{
    static uint8_t thing;

    thing = game.next_of_all;
    say(data.thing_name[thing]);
    say(PIECE_COLON);
    if (!actions_run(data.thing_noun[thing])) {
        verbs_run(thing);
    }
    ++game.next_of_all;
    if (game.over != OVER_NOT || !find_next_of_all()) {
        game.task = TASK_NONE;
        end_turn();
    }
}

static void begin_all(void)
{
    game.next_of_all = 0;
    if (game.verb != VERB_GET && game.verb != VERB_DROP) {
        say(SAY_NOT_ALL);
    } else if (find_next_of_all()) {
        game.task = TASK_ALL;
    } else if (game.verb == VERB_GET) {
        say(SAY_NOTHING_TO_GET);
    } else {
        say(SAY_EMPTY_HANDED);
    }
}

static void take_turn(void)
{
    record_keep_for_undo();
    if (game.turns != MAX_TURNS) {
        ++game.turns;
    }
    if (game.noun == NOUN_ALL) {
        begin_all();
    } else if (!actions_run(game.noun)) {
        verbs_run(things_find(game.noun));
    }
    if (game.task == TASK_NONE) {
        end_turn();
    }
}

/* Makes the parsed command the current one. Returns 0, having said why, if it cannot be. */
static uint8_t accept_command(void)
{
    if (parsed_verb == VERB_AGAIN) {
        if (game.verb == NO_VERB) {
            say(SAY_NOTHING_TO_REPEAT);
        }
        return game.verb != NO_VERB;
    }
    if (parsed_noun == NOUN_IT) {
        if (game.it == NO_NOUN) {
            say(SAY_NO_IT);
            return 0;
        }
        parsed_noun = game.it;
    }
    game.verb = parsed_verb;
    game.noun = parsed_noun;
    return 1;
}

void turn_run_command(void)
{
    parse();
    /* A noun alone counts too, so that GET IT answers the question what to do with it. */
    if (parsed_noun >= FIRST_OWN_NOUN) {
        game.it = parsed_noun;
    }
    if (parsed_verb == VERB_UNDO) {
        record_undo();
    } else if (parsed_verb != NO_VERB && accept_command()) {
        if (game.verb == VERB_SAVE) {
            game.task = TASK_SAVE;
        } else if (game.verb == VERB_LOAD) {
            game.task = TASK_LOAD;
        } else {
            take_turn();
        }
    }
}

void turn_do_task(void)
{
    switch (game.task) {
    case TASK_ALL:
        do_next_of_all();
        break;
    case TASK_SAVE:
        game.job = JOB_SAVE;
        game.task = TASK_END_SAVE;
        record_begin_save();
        break;
    case TASK_LOAD:
        game.job = JOB_LOAD;
        game.task = TASK_END_LOAD;
        storage_load((const char *)data.save_name);
        break;
    case TASK_END_SAVE:
        game.task = TASK_NONE;
        record_end_save();
        break;
    default:
        game.task = TASK_NONE;
        record_end_load();
    }
}

void turn_begin_game(void)
{
    game.room = data.start_room;
    game.score = 0;
    game.turns = 0;
    game.over = OVER_NOT;
    memset(game.flags, 0, data.flag_count);
    memcpy(game.places, data.thing_start, data.thing_count);
    memset(game.is_open, 0, data.container_count);
    game.verb = NO_VERB;
    game.it = NO_NOUN;
    game.undo[POSITION_ROOM] = NOWHERE;
    if (data.has_opening) {
        say(SAY_OPENING);
    }
    verbs_look_around();
}
