/* From a parsed command to its end: IT, ALL, AGAIN, the turn itself, a dead end and an ending. */
#include <string.h>

#include <twin64/storage.h>

#include "starwatch.h"

static void drop_rest_of_line(void)
{
    if (game.has_commands) {
        game.has_commands = 0;
        say_note(NOTE_REST_OF_LINE);
    }
}

static void end_game(void)
{
    uint8_t rank = 0;

    /* The ranks fall, and the last is for a score of 0. */
    while (game.score < data.rank_score[rank]) {
        ++rank;
    }
    drop_rest_of_line();
    say(SAY_SCORE);
    say(data.rank_text[rank]);
    say(SAY_PLAY_AGAIN);
    game.key_count = 0;
    memset(game.keys, 0, sizeof game.keys);
}

static void check_for_dead_end(void)
{
    game.is_stuck = actions_run_all(DEAD_ENDS);
    if (game.is_stuck) {
        say_note(NOTE_DEAD_END);
        drop_rest_of_line();
    }
}

static void end_turn(void)
{
    if (game.over == OVER_NOT) {
        actions_run_all(OCCURRENCES);
    }
    if (game.over == OVER_NOT) {
        check_for_dead_end();
    } else {
        end_game();
    }
}

/* Turns GO LADDER into GO UP. Returns 0 if the command names no such scenery. */
static uint8_t follow_scenery(struct command *command)
{
    const uint8_t *scenery;

    if (command->verb != VERB_GO || command->noun < FIRST_OWN_NOUN) {
        return 0;
    }
    scenery = scenery_find(command->noun);
    if (scenery == NULL || !is_direction(scenery[SCENERY_WAY])) {
        return 0;
    }
    command->noun = scenery[SCENERY_WAY];
    return 1;
}

/* Tries the world's table, and then the built-in verbs. `thing` is NO_THING except for ALL. */
static void obey(uint8_t noun, uint8_t thing)
{
    struct command command;
    uint8_t rewordings;
    uint8_t outcome;

    command.verb = game.verb;
    command.noun = noun;
    for (rewordings = 0; rewordings <= MAX_REWORDINGS; ++rewordings) {
        outcome = actions_run(&command);
        if (outcome == ACTION_DONE) {
            return;
        }
        if (outcome == ACTION_NONE && !follow_scenery(&command)) {
            break;
        }
    }
    if (thing == NO_THING || command.noun != noun) {
        thing = things_find(command.verb, command.noun);
    }
    verbs_run(&command, thing);
}

static uint8_t is_meant_by_all(uint8_t thing)
{
    if (game.places[thing] == CARRIED) {
        return game.verb == VERB_DROP;
    }
    return game.verb == VERB_GET && data.thing_kind[thing] == KIND_PORTABLE &&
           thing_is_in_reach(thing);
}

/* Moves game.next_of_all on to a thing that ALL means. Returns 0 if none is left. */
static uint8_t find_next_of_all(void)
{
    uint8_t thing;

    for (thing = game.next_of_all; thing != data.thing_count; ++thing) {
        if (is_meant_by_all(thing)) {
            game.next_of_all = thing;
            return 1;
        }
    }
    return 0;
}

/* Each thing has a frame of its own, and goes through the world's table as if it were named. */
static void do_next_of_all(void)
{
    const uint8_t thing = game.next_of_all;

    say(data.thing_name[thing]);
    say(PIECE_COLON);
    obey(data.thing_noun[thing], thing);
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

static void obey_command(void)
{
    game.task = TASK_NONE;
    if (game.noun == NOUN_ALL) {
        begin_all();
    } else {
        obey(game.noun, NO_THING);
    }
    if (game.task == TASK_ALL) {
        return;
    }
    if (data.splits_frames && game.over == OVER_NOT) {
        game.task = TASK_END_TURN;
    } else {
        end_turn();
    }
}

static void take_turn(void)
{
    record_keep_for_undo();
    if (game.turns != MAX_TURNS) {
        ++game.turns;
    }
    if (data.splits_frames) {
        game.task = TASK_OBEY;
    } else {
        obey_command();
    }
}

/* Makes a parsed command the current one. Returns 0, having said why, if it cannot be. */
static uint8_t accept(uint8_t verb, uint8_t noun)
{
    if (verb == VERB_AGAIN) {
        if (game.verb == NO_VERB) {
            say(SAY_NOTHING_TO_REPEAT);
        }
        return game.verb != NO_VERB;
    }
    if (noun == NOUN_IT && game.it == NO_NOUN) {
        say(SAY_NO_IT);
        return 0;
    }
    game.verb = verb;
    game.noun = noun == NOUN_IT ? game.it : noun;
    return 1;
}

void turn_run_command(void)
{
    struct command command;

    /* The command's own echo may scroll away: the player has read that. */
    if (game.read_at == 0) {
        ++game.rows_left;
    }
    game.has_gone_back = 0;
    say(SAY_ECHO);
    parse_command(&command);
    if (game.is_line_cut && !game.has_commands) {
        say_note(NOTE_LINE_CUT);
    }
    /* A noun alone counts too, so that GET IT answers the question what to do with it. */
    if (command.noun >= FIRST_OWN_NOUN) {
        game.it = command.noun;
    }
    if (command.verb == VERB_UNDO) {
        record_undo();
        check_for_dead_end();
    } else if (command.verb == NO_VERB || !accept(command.verb, command.noun)) {
        drop_rest_of_line();
    } else if (game.verb == VERB_SAVE) {
        game.task = TASK_SAVE;
    } else if (game.verb == VERB_LOAD) {
        game.task = TASK_LOAD;
    } else {
        take_turn();
    }
}

static void show_loaded(void)
{
    game.task = TASK_NONE;
    verbs_look_around();
    check_for_dead_end();
}

void turn_do_task(void)
{
    switch (game.task) {
    case TASK_OBEY:
        obey_command();
        break;
    case TASK_SHOW_LOADED:
        show_loaded();
        break;
    case TASK_END_TURN:
        game.task = TASK_NONE;
        end_turn();
        break;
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
        if (!record_end_save()) {
            drop_rest_of_line();
        }
        break;
    default:
        game.task = TASK_NONE;
        if (!record_end_load()) {
            drop_rest_of_line();
        } else if (data.splits_frames) {
            game.task = TASK_SHOW_LOADED;
        } else {
            show_loaded();
        }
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
    game.is_stuck = 0;
    game.undo[POSITION_ROOM] = NOWHERE;
    if (data.has_opening) {
        say(SAY_OPENING);
    }
    verbs_look_around();
}
