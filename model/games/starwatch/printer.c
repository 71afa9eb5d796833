/* The queue of texts, and the next word-wrapped line of them. */
#include <twin64/storage.h>
#include <twin64/text.h>

#include "starwatch.h"

ZERO_PAGE(static uint8_t code; static uint8_t column; static uint8_t letter; static uint8_t from;)

void say(uint8_t text)
{
    code = text;
    if (game.queue_count == 0) {
        game.text_at = data.text_at[code];
    }
    game.queue[game.queue_count] = code;
    ++game.queue_count;
}

#define PUT_LETTER()            \
    game.line[column] = letter; \
    ++column

static void insert_command(void)
{
    for (from = 0; from != game.command_length; ++from) {
        letter = game.typed[from] | REVERSE;
        PUT_LETTER();
    }
}

static void insert_word(void)
{
    for (from = game.word_at; from < game.command_length && game.typed[from] != ' '; ++from) {
        letter = game.typed[from];
        PUT_LETTER();
    }
}

#define PUT_DIGIT(at)                        \
    if ((letter = game.digits[at]) != ' ') { \
        PUT_LETTER();                        \
    }
#define PUT_NUMBER(at) PUT_DIGIT(at) PUT_DIGIT((at) + 1) PUT_DIGIT((at) + 2)

static void insert_drive_reply(void)
{
    for (from = 0; from != storage_reply.size && from != LONGEST_INSERT; ++from) {
        letter = SCREEN_CODE(storage_reply.bytes[from]);
        PUT_LETTER();
    }
}

static void insert(void)
{
    switch (code) {
    case CODE_COMMAND:
        insert_command();
        break;
    case CODE_WORD:
        insert_word();
        break;
    case CODE_SCORE:
        PUT_NUMBER(SCORE_DIGITS);
        break;
    case CODE_TURNS:
        PUT_NUMBER(TURNS_DIGITS);
        break;
    case CODE_PLURAL:
        if (game.turns != 1) {
            letter = SCREEN_CODE('S');
            PUT_LETTER();
        }
        break;
    default:
        insert_drive_reply();
    }
}

/* The overflow is a stack: its last letter comes first. */
#define TAKE_OVERFLOW()           \
    --from;                       \
    letter = game.overflow[from]; \
    PUT_LETTER()

/* Takes letters back off an over-full line, as far as the last space that it has room to end at. */
static void wrap(void)
{
    from = 0;
    do {
        --column;
        if ((letter = game.line[column]) == ' ' && column <= SCREEN_COLUMNS) {
            game.overflow_length = from;
            return;
        }
        game.line[column] = ' ';
        game.overflow[from] = letter;
        ++from;
    } while (column != 0);
    /* It has none, so it is cut at the edge. */
    do {
        TAKE_OVERFLOW();
    } while (column != SCREEN_COLUMNS);
    game.overflow_length = from;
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
                insert();
                if (column <= SCREEN_COLUMNS) {
                    continue;
                }
            } else if (code != CODE_BREAK) {
                ++game.queue_at;
                if (game.queue_at == game.queue_count) {
                    game.queue_at = game.queue_count = 0;
                    break;
                }
                letter = game.queue[game.queue_at];
                codes = data.store + data.text_at[letter];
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

void print_line(void)
{
    column = 0;
    from = game.overflow_length;
    if (from != 0) {
        do {
            TAKE_OVERFLOW();
        } while (from != 0);
    }
    if (column <= SCREEN_COLUMNS) {
        fill_line();
    }
    if (column > SCREEN_COLUMNS) {
        wrap();
    } else {
        game.overflow_length = 0;
        /* Past the end of the line before, it is blank already. */
        for (from = column; from < game.line_length; ++from) {
            game.line[from] = ' ';
        }
    }
    game.line_length = column;
    FOLD_TEN(0);
    FOLD_TEN(10);
    FOLD_TEN(20);
    FOLD_TEN(30);
}
