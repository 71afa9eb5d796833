/* From a typed line to its commands. A word is known by its stem: its first four letters. */
#include "starwatch.h"

enum {
    END_OF_COMMAND = UNKNOWN_WORD + 1,
    WORDS_IN_A_FRAME = 5 /* each takes about 750 cycles to read */
};

static uint8_t words_read; /* for this command */

#define verb_of(word) (data.word_verb[word] & ~ADJECTIVE)
#define is_adjective(word) ((data.word_verb[word] & ADJECTIVE) != 0)
#define next_letter_is(kind) (data.letter_kind[game.typed[game.read_at]] == (kind))

/* A short word stays on what follows it, and its stem is padded with spaces. */
static uint8_t read_letter(void)
{
    const uint8_t letter = game.typed[game.read_at];

    if (data.letter_kind[letter] != LETTER_OF_WORD) {
        return ' ';
    }
    ++game.read_at;
    return letter;
}

static uint8_t read_word(void)
{
    const uint8_t first = read_letter();
    const uint8_t second = read_letter();
    const uint8_t third = read_letter();
    const uint8_t fourth = read_letter();
    const uint8_t bucket = STEM_BUCKET(first, second, third, fourth);
    const uint8_t end = (data.first_word + 1)[bucket];
    uint8_t word;

    ++words_read;
    while (next_letter_is(LETTER_OF_WORD)) {
        ++game.read_at;
    }
    for (word = data.first_word[bucket]; word != end; ++word) {
        if (data.word_second[word] == second && data.word_third[word] == third &&
            data.word_fourth[word] == fourth) {
            return word;
        }
    }
    return UNKNOWN_WORD;
}

/* Reads the command's next word that is not a skipped one, and leaves its place in game.word_at. */
static uint8_t next_word(void)
{
    uint8_t start;
    uint8_t word;

    while (game.read_at != game.command_length && !next_letter_is(LETTER_OF_STOP)) {
        if (next_letter_is(LETTER_OF_SPACE)) {
            ++game.read_at;
            continue;
        }
        start = game.read_at;
        word = read_word();
        if (data.word_verb[word] == VERB_SEPARATOR) {
            game.read_at = start;
            break;
        }
        game.echo_end = game.read_at;
        game.word_at = start;
        if (data.word_verb[word] != VERB_SKIPPED) {
            return word;
        }
    }
    return END_OF_COMMAND;
}

/* Moves on to the start of the next command, or to the end of the line. */
static void skip_separators(void)
{
    uint8_t start;

    while (game.read_at != game.command_length) {
        start = game.read_at;
        if (!next_letter_is(LETTER_OF_WORD)) {
            ++game.read_at;
        } else if (data.word_verb[read_word()] != VERB_SEPARATOR) {
            game.read_at = start;
            return;
        }
    }
}

/* Passes over adjectives. The last one is the noun if it is also a noun, as STAR is. */
static uint8_t read_noun(uint8_t first)
{
    uint8_t word = first;
    uint8_t following;

    while (is_adjective(word) && (following = next_word()) != END_OF_COMMAND) {
        word = following;
    }
    return data.word_noun[word];
}

static void parse_noun(struct command *command, uint8_t word)
{
    uint8_t noun = read_noun(word);

    /* As in PICK UP LAMP. */
    if (command->verb != VERB_GO && is_direction(noun) && (word = next_word()) != END_OF_COMMAND) {
        noun = read_noun(word);
    }
    command->noun = noun;
    if (noun == NO_NOUN) {
        say(SAY_UNKNOWN_WORD);
        command->verb = NO_VERB;
    }
}

/* Only a direction, alone, does without a verb. */
static void parse_without_verb(struct command *command, uint8_t word)
{
    const uint8_t word_at = game.word_at;
    const uint8_t noun = data.word_noun[word];

    command->noun = noun;
    if (noun == NO_NOUN || next_word() != END_OF_COMMAND) {
        say(SAY_UNKNOWN_WORD);
    } else if (is_direction(noun)) {
        command->verb = VERB_GO;
    } else {
        say(SAY_NO_VERB);
    }
    game.word_at = word_at;
}

static uint8_t is_last_word(void)
{
    const uint8_t read_at = game.read_at;
    const uint8_t word_at = game.word_at;
    const uint8_t is_last = next_word() == END_OF_COMMAND;

    game.read_at = read_at;
    game.word_at = word_at;
    return is_last;
}

/* Whether a command is one more noun for the verb before it, as in GET LAMP AND NET. */
static uint8_t continues_list(uint8_t word)
{
    const uint8_t noun = data.word_noun[word];

    if (game.echo_at == 0 || game.verb <= VERB_GO || game.noun == NO_NOUN) {
        return 0;
    }
    if (verb_of(word) == NO_VERB) {
        return noun >= FIRST_OWN_NOUN || is_adjective(word);
    }
    /* CRANK is both a verb and a thing. */
    return is_last_word() && things_find(game.verb, noun) != NO_THING;
}

/*
 * Reads to the end of the command. Its other words may name a tool or a place, as in PUT LENS IN
 * TELESCOPE, or be the UP of PICK IT UP. Returns 1, with the first in game.word_at, if any does
 * not.
 */
static uint8_t has_stray_words(uint8_t verb)
{
    uint8_t meant_at = game.word_at;
    uint8_t has_stray = 0;
    uint8_t previous_end = game.echo_end;
    uint8_t word;
    uint8_t noun;

    while ((word = next_word()) != END_OF_COMMAND) {
        noun = data.word_noun[word];
        if (has_stray || is_adjective(word)) {
            continue;
        }
        if (is_direction(noun)) {
            has_stray = verb == VERB_GO || noun < NOUN_UP;
        } else {
            has_stray = noun == NO_NOUN || (verb != VERB_GO && game.word_at == previous_end + 1);
        }
        if (has_stray && verb != NO_VERB) {
            meant_at = game.word_at;
        }
        previous_end = game.echo_end;
    }
    game.word_at = meant_at;
    return has_stray && verb != NO_VERB;
}

void parse_command(struct command *command)
{
    uint8_t word;

    words_read = 0;
    command->verb = NO_VERB;
    command->noun = NO_NOUN;
    game.echo_at = game.read_at;
    if (game.read_at == 0) {
        skip_separators();
    }
    word = next_word();
    if (word == END_OF_COMMAND) {
        say(SAY_AGAIN);
    } else if (continues_list(word)) {
        command->verb = game.verb;
        parse_noun(command, word);
    } else if (verb_of(word) == NO_VERB) {
        parse_without_verb(command, word);
    } else {
        command->verb = (uint8_t)verb_of(word);
        if ((word = next_word()) != END_OF_COMMAND) {
            parse_noun(command, word);
        }
    }
    /* A world with no separators takes one command from a line, and ignores all later words. */
    if (data.has_separators) {
        if (has_stray_words(command->verb)) {
            say_note(NOTE_STRAY_WORDS);
        }
        skip_separators();
        game.has_commands = game.read_at != game.command_length;
    }
    if (!game.has_commands) {
        game.echo_end = game.command_length;
    }
    if (words_read > WORDS_IN_A_FRAME) {
        frame_mark_load();
    }
}
