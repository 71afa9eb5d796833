/* What a verb does when the world's table has no row for it. */
#include "starwatch.h"

static uint8_t list_contents(uint8_t container)
{
    return things_list(data.thing_holds_text[container], container | INSIDE);
}

void verbs_look_around(void)
{
    uint8_t container;

    if (!room_is_lit()) {
        say(SAY_DARK);
        return;
    }
    say(data.room_text[game.room]);
    if (things_list(PIECE_YOU_SEE, game.room)) {
        for (container = 0; container != data.container_count; ++container) {
            if (game.is_open[container] && game.places[container] == game.room) {
                list_contents(container);
            }
        }
    }
    if (data.room_exits_text[game.room] != 0) {
        say(data.room_exits_text[game.room]);
    }
}

static void go(uint8_t direction)
{
    const uint8_t exit = (uint8_t)(game.room * DIRECTION_COUNT + direction - NOUN_NORTH);

    if (!is_direction(direction) || data.exits[exit] == NOWHERE) {
        say(SAY_NO_EXIT);
    } else {
        game.room = data.exits[exit];
        verbs_look_around();
    }
}

static void get(uint8_t thing)
{
    if (game.places[thing] == CARRIED) {
        say(SAY_HELD_ALREADY);
    } else if (data.thing_kind[thing] != KIND_PORTABLE) {
        say(SAY_FIXED);
    } else if (things_count(CARRIED) >= data.carry_limit) {
        say(SAY_HANDS_FULL);
    } else {
        game.places[thing] = CARRIED;
        say(SAY_TAKEN);
    }
}

static void drop(uint8_t thing)
{
    if (thing == NO_THING || game.places[thing] != CARRIED) {
        say(SAY_NOT_HELD);
    } else {
        game.places[thing] = game.room;
        say(SAY_DROPPED);
    }
}

static void show_inside(uint8_t container)
{
    if (!game.is_open[container]) {
        say(SAY_IS_CLOSED);
    } else if (!list_contents(container)) {
        say(SAY_IS_EMPTY);
    }
}

static void examine(uint8_t thing)
{
    say(data.thing_text[thing]);
    if (data.thing_kind[thing] == KIND_CONTAINER) {
        show_inside(thing);
    }
}

static void open_lid(uint8_t container)
{
    if (game.is_open[container]) {
        say(SAY_OPEN_ALREADY);
    } else {
        game.is_open[container] = 1;
        say(SAY_OPENED);
        show_inside(container);
    }
}

static void close_lid(uint8_t container)
{
    say(game.is_open[container] ? SAY_CLOSED : SAY_CLOSED_ALREADY);
    game.is_open[container] = 0;
}

/* For a verb that cannot be done to what it names. */
static void refuse(uint8_t verb)
{
    say(verb == VERB_GET ? SAY_FIXED : verb >= FIRST_OWN_VERB ? SAY_NOTHING_HAPPENS : SAY_NO_LID);
}

static void run_on_thing(uint8_t verb, uint8_t thing)
{
    if (verb == VERB_GET) {
        get(thing);
    } else if (verb == VERB_LOOK) {
        examine(thing);
    } else if (verb >= FIRST_OWN_VERB || data.thing_kind[thing] != KIND_CONTAINER) {
        refuse(verb);
    } else if (verb == VERB_OPEN) {
        open_lid(thing);
    } else {
        close_lid(thing);
    }
}

static void run_on_scenery(uint8_t verb, uint8_t noun)
{
    const uint8_t *const scenery = scenery_find(noun);

    if (!room_is_lit()) {
        say(SAY_DARK);
    } else if (scenery == NULL) {
        say(verb == VERB_LOOK && is_direction(noun) ? SAY_NOTHING_SPECIAL : SAY_NOT_HERE);
    } else if (verb == VERB_LOOK) {
        say(scenery[SCENERY_TEXT]);
    } else {
        refuse(verb);
    }
}

void verbs_run(const struct command *command, uint8_t thing)
{
    const uint8_t verb = command->verb;
    const uint8_t noun = command->noun;

    if (verb == VERB_INVENTORY) {
        if (!things_list(PIECE_YOU_CARRY, CARRIED)) {
            say(SAY_EMPTY_HANDED);
        }
    } else if (verb == VERB_SCORE) {
        say(SAY_SCORE);
    } else if (verb == VERB_HELP) {
        say(SAY_HELP);
    } else if (verb == VERB_QUIT) {
        say(SAY_QUIT);
        game.over = OVER_QUIT;
    } else if (noun == NO_NOUN && verb == VERB_LOOK) {
        verbs_look_around();
    } else if (noun == NO_NOUN) {
        say(SAY_WHAT);
    } else if (verb == VERB_GO) {
        go(noun);
    } else if (verb == VERB_DROP) {
        drop(thing);
    } else if (thing != NO_THING) {
        run_on_thing(verb, thing);
    } else {
        run_on_scenery(verb, noun);
    }
}
