/* The queue of texts, and the next word-wrapped line of them. */
#include <twin64/storage.h>
#include <twin64/text.h>

#include "starwatch.h"

/* Printing is the step's hot path, so the end of the line so far is in the zero page. */
ZERO_PAGE(static uint8_t column;)

void say(uint8_t text)
{
    if (game.queue_count == 0) {
        game.text_at = data.text_at[text];
    }
    game.queue[game.queue_count] = text;
    ++game.queue_count;
}

void say_note(uint8_t note)
{
    if (data.note_text[note] != 0) {
        say(data.note_text[note]);
    }
}

static void put_letter(uint8_t letter)
{
    game.line[column] = letter;
    ++column;
}

/* The echo is a frame's costliest line, so this loop makes no call. */
static void insert_command(void)
{
    uint8_t at;
    uint8_t letter;

    for (at = game.echo_at; at != game.echo_end; ++at) {
        letter = game.typed[at] | REVERSE;
        game.line[column] = letter;
        ++column;
    }
}

static void insert_word(void)
{
    uint8_t at = game.word_at;

    for (; at < game.command_length && data.letter_kind[game.typed[at]] == LETTER_OF_WORD; ++at) {
        put_letter(game.typed[at]);
    }
}

static void insert_number(uint8_t first_digit)
{
    const uint8_t end = (uint8_t)(first_digit + NUMBER_WIDTH);
    uint8_t at;

    for (at = first_digit; at != end; ++at) {
        if (game.digits[at] != ' ') {
            put_letter(game.digits[at]);
        }
    }
}

static void insert_drive_reply(void)
{
    uint8_t at;

    for (at = 0; at != storage_reply.size && at != LONGEST_INSERT; ++at) {
        put_letter(SCREEN_CODE(storage_reply.bytes[at]));
    }
}

static void insert(uint8_t code)
{
    switch (code) {
    case CODE_COMMAND:
        insert_command();
        break;
    case CODE_WORD:
        insert_word();
        break;
    case CODE_SCORE:
        insert_number(SCORE_DIGITS);
        break;
    case CODE_TURNS:
        insert_number(TURNS_DIGITS);
        break;
    case CODE_PLURAL:
        if (game.turns != 1) {
            put_letter(SCREEN_CODE('S'));
        }
        break;
    default:
        insert_drive_reply();
    }
}

/* Puts letters back until the line is so long. The overflow is a stack: its last comes first. */
static void take_overflow(uint8_t line_length)
{
    const uint8_t end = line_length;
    uint8_t letter;

    while (column != end) {
        --game.overflow_length;
        letter = game.overflow[game.overflow_length];
        game.line[column] = letter;
        ++column;
    }
}

/* Takes letters back off an over-full line, as far as the last space that it has room to end at. */
static void wrap(void)
{
    uint8_t letter;

    do {
        --column;
        letter = game.line[column];
        if (letter == ' ' && column <= SCREEN_COLUMNS) {
            return;
        }
        game.overflow[game.overflow_length] = letter;
        ++game.overflow_length;
        game.line[column] = ' ';
    } while (column != 0);
    /* It has none, so it is cut at the edge. */
    take_overflow(SCREEN_COLUMNS);
}

/* A code of one letter is that letter's screen code. */
#define SPELL(place)                                        \
    letter = (spelling_letters + (place)*CODE_COUNT)[code]; \
    (game.line + (place))[column] = letter;
#define SPELL_1 game.line[column] = code;
#define SPELL_2 SPELL(0) SPELL(1)
#define SPELL_3 SPELL_2 SPELL(2)
#define SPELL_4 SPELL_3 SPELL(3)
#define SPELL_5 SPELL_4 SPELL(4)
#define SPELL_6 SPELL_5 SPELL(5)
#define CASE_OF_LENGTH(length)             \
    case length:                           \
        SPELL_##length column += (length); \
        if (column > SCREEN_COLUMNS) {     \
            break;                         \
        }                                  \
        continue

/* Spells the queue's codes out until the line ends or is over-full. */
static void fill_line(void)
{
    register const uint8_t *codes = data.store + game.text_at;
    register uint8_t code;
    register uint8_t letter;
    uint8_t text;

    for (;;) {
        code = *codes;
        ++codes;
        /* Most of a step's time goes here, so each length of spelling has code of its own. */
        switch (spelling_length[code]) {
            CASE_OF_LENGTH(1);
            CASE_OF_LENGTH(2);
            CASE_OF_LENGTH(3);
            CASE_OF_LENGTH(4);
            CASE_OF_LENGTH(5);
            CASE_OF_LENGTH(6);
        default:
            if (code > CODE_BREAK) {
                insert(code);
                if (column <= SCREEN_COLUMNS) {
                    continue;
                }
            } else if (code != CODE_BREAK) {
                ++game.queue_at;
                if (game.queue_at == game.queue_count) {
                    game.queue_at = game.queue_count = 0;
                    break;
                }
                text = game.queue[game.queue_at];
                codes = data.store + data.text_at[text];
                if (code == CODE_RUN_ON) {
                    continue;
                }
            }
        }
        break;
    }
    game.text_at = (uint16_t)(codes - data.store);
}

/* Fletcher's two sums, taken ten columns at a time, which costs a fifth of taking each alone. */
#define PLUS(sum, at) (uint8_t)((sum) + game.line[at])
#define PLUS_FIVE(sum, at) \
    PLUS(PLUS(PLUS(PLUS(PLUS(sum, at), (at) + 1), (at) + 2), (at) + 3), (at) + 4)
#define FOLD_TEN(at)                                                   \
    game.line_sum = PLUS_FIVE(PLUS_FIVE(game.line_sum, at), (at) + 5); \
    game.line_sums += game.line_sum

void spell_line(void)
{
    uint8_t at;

    column = 0;
    take_overflow(game.overflow_length);
    if (column <= SCREEN_COLUMNS) {
        fill_line();
    }
    if (column > SCREEN_COLUMNS) {
        wrap();
    } else {
        /* Past the end of the line before, it is blank already. */
        for (at = column; at < game.line_length; ++at) {
            game.line[at] = ' ';
        }
    }
    game.line_length = column;
    FOLD_TEN(0);
    FOLD_TEN(10);
    FOLD_TEN(20);
    FOLD_TEN(30);
}
