/* What a verb does when the world's table has no row for it. */
#include "starwatch.h"

static uint8_t target;

static uint8_t list_contents(uint8_t container)
{
    return things_list(data.thing_holds_text[container], container | INSIDE);
}

void verbs_look_around(void)
{
    static uint8_t thing;

    if (!room_is_lit()) {
        say(SAY_DARK);
        return;
    }
    say(data.room_text[game.room]);
    if (things_list(PIECE_YOU_SEE, game.room)) {
        for (thing = 0; thing != data.container_count; ++thing) {
            if (game.is_open[thing] && game.places[thing] == game.room) {
                list_contents(thing);
            }
        }
    }
    if (data.room_exits_text[game.room] != 0) {
        say(data.room_exits_text[game.room]);
    }
}

static void go(void)
{
    static uint8_t to;

    to = NOWHERE;
    if (is_direction(game.noun)) {
        to = (uint8_t)(game.room * DIRECTION_COUNT + game.noun - NOUN_NORTH);
        to = data.exits[to];
    }
    if (to == NOWHERE) {
        say(SAY_NO_EXIT);
    } else {
        game.room = to;
        verbs_look_around();
    }
}

static void get(void)
{
    if (game.places[target] == CARRIED) {
        say(SAY_HELD_ALREADY);
    } else if (data.thing_kind[target] != KIND_PORTABLE) {
        say(SAY_FIXED);
    } else if (things_count(CARRIED) >= data.carry_limit) {
        say(SAY_HANDS_FULL);
    } else {
        game.places[target] = CARRIED;
        say(SAY_TAKEN);
    }
}

static void drop(void)
{
    if (target == NO_THING || game.places[target] != CARRIED) {
        say(SAY_NOT_HELD);
    } else {
        game.places[target] = game.room;
        say(SAY_DROPPED);
    }
}

static void show_inside(void)
{
    if (!game.is_open[target]) {
        say(SAY_IS_CLOSED);
    } else if (!list_contents(target)) {
        say(SAY_IS_EMPTY);
    }
}

static void examine(void)
{
    say(data.thing_text[target]);
    if (data.thing_kind[target] == KIND_CONTAINER) {
        show_inside();
    }
}

static void open_lid(void)
{
    if (game.is_open[target]) {
        say(SAY_OPEN_ALREADY);
    } else {
        game.is_open[target] = 1;
        say(SAY_OPENED);
        show_inside();
    }
}

static void close_lid(void)
{
    if (game.is_open[target]) {
        game.is_open[target] = 0;
        say(SAY_CLOSED);
    } else {
        say(SAY_CLOSED_ALREADY);
    }
}

static void run_on_thing_in_reach(void)
{
    if (game.verb == VERB_GET) {
        get();
    } else if (game.verb == VERB_LOOK) {
        examine();
    } else if (game.verb >= FIRST_OWN_VERB) {
        say(SAY_NOTHING_HAPPENS);
    } else if (data.thing_kind[target] != KIND_CONTAINER) {
        say(SAY_NO_LID);
    } else if (game.verb == VERB_OPEN) {
        open_lid();
    } else {
        close_lid();
    }
}

static void run_with_noun(void)
{
    if (game.noun == NO_NOUN) {
        say(SAY_WHAT);
    } else if (game.verb == VERB_GO) {
        go();
    } else if (game.verb == VERB_DROP) {
        drop();
    } else if (target != NO_THING) {
        run_on_thing_in_reach();
    } else if (!room_is_lit()) {
        say(SAY_DARK);
    } else if (game.verb == VERB_LOOK && is_direction(game.noun)) {
        say(SAY_NOTHING_SPECIAL);
    } else {
        say(SAY_NOT_HERE);
    }
}

void verbs_run(uint8_t thing)
{
    target = thing;
    if (game.verb == VERB_INVENTORY) {
        if (!things_list(PIECE_YOU_CARRY, CARRIED)) {
            say(SAY_EMPTY_HANDED);
        }
    } else if (game.verb == VERB_SCORE) {
        say(SAY_SCORE);
    } else if (game.verb == VERB_HELP) {
        say(SAY_HELP);
    } else if (game.verb == VERB_QUIT) {
        say(SAY_QUIT);
        game.over = OVER_QUIT;
    } else if (game.verb == VERB_LOOK && game.noun == NO_NOUN) {
        verbs_look_around();
    } else {
        run_with_noun();
    }
}
