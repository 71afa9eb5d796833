/* The world's table of actions, occurrences and dead ends. */
#include "starwatch.h"

/* The operation in hand. The table is a turn's hot path, so this is in the zero page. */
ZERO_PAGE(static const uint8_t *code;)

static uint8_t condition_holds(void)
{
    const uint8_t operand = code[1];

    switch (code[0]) {
    case IF_AT:
        return game.room == operand;
    case IF_CARRIED:
        return game.places[operand] == CARRIED;
    case IF_HERE:
        return game.places[operand] == game.room;
    case IF_IN_REACH:
        return thing_is_in_reach(operand);
    case IF_SET:
        return game.flags[operand];
    case IF_CLEAR:
        return !game.flags[operand];
    case IF_DARK:
        return room_is_lit() != operand;
    default:
        return game.places[operand] == code[2];
    }
}

static void swap_places(uint8_t one, uint8_t other)
{
    const uint8_t place = game.places[one];

    game.places[one] = game.places[other];
    game.places[other] = place;
}

static void add_score(uint8_t points)
{
    game.score += points;
    if (game.score < points) {
        game.score = MAX_SCORE;
    }
}

static void run_effect(void)
{
    const uint8_t operand = code[1];

    switch (code[0]) {
    case DO_SAY:
        say(operand);
        break;
    case DO_GO:
        game.room = operand;
        break;
    case DO_SET:
        game.flags[operand] = 1;
        break;
    case DO_GIVE:
        game.places[operand] = CARRIED;
        break;
    case DO_DESTROY:
        game.places[operand] = NOWHERE;
        break;
    case DO_SCORE:
        add_score(operand);
        break;
    case DO_SWAP:
        swap_places(operand, code[2]);
        break;
    case DO_LOOK:
        verbs_look_around();
        break;
    default:
        game.over = OVER_WON;
    }
}

/* With its operands, in the order of enum operation. */
static const uint8_t operation_sizes[] = {2, 2, 2, 2, 2, 2, 2, 3, 2, 2, 2, 2, 2, 2, 3, 1, 1};

/* Returns 0 if one of the row's conditions does not hold. Otherwise `code` is at its effects. */
static uint8_t conditions_hold(uint8_t row)
{
    uint8_t operation;

    for (code = data.store + data.action_at[row]; (operation = *code) < DO_SAY;
         code += operation_sizes[operation]) {
        if (!condition_holds()) {
            return 0;
        }
    }
    return 1;
}

static void run_effects(void)
{
    uint8_t operation;

    for (; (operation = *code) != END_OF_ACTION; code += operation_sizes[operation]) {
        run_effect();
    }
}

uint8_t actions_run(struct command *command)
{
    const uint8_t verb = command->verb;
    const uint8_t noun = command->noun;
    const uint8_t end = (data.first_action + 1)[verb];
    uint8_t row;

    for (row = data.first_action[verb]; row != end; ++row) {
        if (data.action_noun[row] != noun && data.action_noun[row] != ANY_NOUN) {
            continue;
        }
        if (!conditions_hold(row)) {
            continue;
        }
        if (code[0] != DO_AS) {
            run_effects();
            return ACTION_DONE;
        }
        command->verb = code[1];
        if (code[2] != ANY_NOUN) {
            command->noun = code[2];
        }
        return ACTION_REWORDED;
    }
    return ACTION_NONE;
}

uint8_t actions_run_all(uint8_t list)
{
    const uint8_t end = (data.first_action + 1)[list];
    uint8_t has_run = 0;
    uint8_t row;

    for (row = data.first_action[list]; row != end; ++row) {
        if (conditions_hold(row)) {
            run_effects();
            has_run = 1;
        }
    }
    return has_run;
}
