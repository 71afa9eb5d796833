/* From a typed line to a verb and a noun. A word is known by its stem: its first four letters. */
#include "starwatch.h"

uint8_t parsed_verb;
uint8_t parsed_noun;

ZERO_PAGE(static uint8_t at; static uint8_t word; static uint8_t words_end;)
ZERO_PAGE(static uint8_t second; static uint8_t third; static uint8_t fourth;)

/* What the last word read can mean. */
static uint8_t as_verb;
static uint8_t as_noun;

/* A short word stays on the space after it, which pads its stem. */
#define TAKE_LETTER(into)    \
    (into) = game.typed[at]; \
    if ((into) != ' ') {     \
        ++at;                \
    }

static void read_word(void)
{
    game.word_at = at;
    word = game.typed[at];
    ++at;
    TAKE_LETTER(second)
    TAKE_LETTER(third)
    TAKE_LETTER(fourth)
    while (game.typed[at] != ' ') {
        ++at;
    }
    words_end = (data.first_word + 1)[word];
    for (word = data.first_word[word]; word != words_end; ++word) {
        if (data.word_second[word] == second && data.word_third[word] == third &&
            data.word_fourth[word] == fourth) {
            as_verb = data.word_verb[word];
            as_noun = data.word_noun[word];
            return;
        }
    }
    as_verb = NO_VERB;
    as_noun = NO_NOUN;
}

/* Reads the next word that is not a skipped one. Returns 0 if there is none. */
static uint8_t next_word(void)
{
    while (at != game.command_length) {
        if (game.typed[at] == ' ') {
            ++at;
        } else {
            read_word();
            if (as_verb != VERB_SKIPPED) {
                return 1;
            }
        }
    }
    return 0;
}

/* Only a direction, alone, does without a verb. */
static void parse_without_verb(void)
{
    static uint8_t first_at;

    first_at = game.word_at;
    parsed_noun = as_noun;
    if (parsed_noun == NO_NOUN || next_word()) {
        say(SAY_UNKNOWN_WORD);
    } else if (is_direction(parsed_noun)) {
        parsed_verb = VERB_GO;
    } else {
        say(SAY_NO_VERB);
    }
    game.word_at = first_at;
}

static void parse_noun(void)
{
    parsed_noun = as_noun;
    /* As in PICK UP LAMP. */
    if (parsed_verb != VERB_GO && is_direction(parsed_noun) && next_word()) {
        parsed_noun = as_noun;
    }
    if (parsed_noun == NO_NOUN) {
        say(SAY_UNKNOWN_WORD);
        parsed_verb = NO_VERB;
    }
}

void parse(void)
{
    game.typed[game.command_length] = ' ';
    at = 0;
    parsed_verb = NO_VERB;
    parsed_noun = NO_NOUN;
    if (!next_word()) {
        say(SAY_AGAIN);
    } else if (as_verb == NO_VERB) {
        parse_without_verb();
    } else {
        parsed_verb = as_verb;
        if (next_word()) {
            parse_noun();
        }
    }
}
