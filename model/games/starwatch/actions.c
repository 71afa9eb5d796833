/* The world's table of actions and occurrences. */
#include "starwatch.h"

ZERO_PAGE(static const uint8_t *codes; static uint8_t at; static uint8_t row;)
ZERO_PAGE(static uint8_t operation; static uint8_t operand;)

static uint8_t condition_holds(void)
{
    switch (operation) {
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
    default:
        return room_is_lit() != operand;
    }
}

static void swap_places(void)
{
    static uint8_t other;
    static uint8_t place;

    other = codes[at];
    ++at;
    place = game.places[operand];
    game.places[operand] = game.places[other];
    game.places[other] = place;
}

static void run_command(void)
{
    switch (operation) {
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
        game.score += operand;
        if (game.score < operand) {
            game.score = MAX_SCORE;
        }
        break;
    case DO_SWAP:
        swap_places();
        break;
    case DO_LOOK:
        verbs_look_around();
        break;
    default:
        game.over = OVER_WON;
    }
}

/* Returns 0, having done nothing, if a condition does not hold. */
static uint8_t run_row(void)
{
    codes = data.store + data.action_at[row];
    at = 0;
    while ((operation = codes[at]) != END_OF_ACTION) {
        ++at;
        if (operation < DO_LOOK) {
            operand = codes[at];
            ++at;
        }
        if (operation >= DO_SAY) {
            run_command();
        } else if (!condition_holds()) {
            return 0;
        }
    }
    return 1;
}

uint8_t actions_run(uint8_t noun)
{
    static uint8_t wanted;
    static uint8_t rows_end;

    wanted = noun;
    rows_end = (data.first_action + 1)[game.verb];
    for (row = data.first_action[game.verb]; row != rows_end; ++row) {
        if (data.action_noun[row] == wanted || data.action_noun[row] == ANY_NOUN) {
            if (run_row()) {
                return 1;
            }
        }
    }
    return 0;
}

void actions_run_occurrences(void)
{
    for (row = 0; row != data.first_action[NO_VERB + 1]; ++row) {
        run_row();
    }
}
