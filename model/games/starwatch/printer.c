/* The queue of texts, and the next word-wrapped line of them. */
#include <string.h>

#include <twin64/storage.h>
#include <twin64/text.h>

#include "starwatch.h"

ZERO_PAGE(static const uint8_t *codes; static uint8_t at; static uint8_t code;)
ZERO_PAGE(static uint8_t column; static uint8_t letter; static uint8_t from;)

/* game.text_at is 0 until the text at game.queue_at has been begun. */
void say(uint8_t text)
{
    letter = text;
    game.queue[game.queue_count] = letter;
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

static void insert_number(uint16_t number)
{
    spell_number(number);
    for (from = 0; from != NUMBER_WIDTH; ++from) {
        letter = number_spelt[from];
        if (letter != ' ') {
            PUT_LETTER();
        }
    }
}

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
        insert_number(game.score);
        break;
    case CODE_TURNS:
        insert_number(game.turns);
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

static void begin_text(void)
{
    code = game.queue[game.queue_at];
    codes = data.store + text_offset(code);
    at = 0;
}

/* Unrolled, since most of a frame's own time goes here. */
#define PUT_NEXT_LETTER(place)                      \
    letter = (spelling + (place)*CODE_COUNT)[code]; \
    if (letter == 0) {                              \
        continue;                                   \
    }                                               \
    PUT_LETTER()

/* Spells codes out until one is no letters, and returns 1, or until the line is over-full. */
static uint8_t spell_codes(void)
{
    while (column <= SCREEN_COLUMNS) {
        code = codes[at];
        ++at;
        if (code < FIRST_LETTER) {
            return 1;
        }
        letter = spelling[code];
        PUT_LETTER();
        PUT_NEXT_LETTER(1);
        PUT_NEXT_LETTER(2);
        PUT_NEXT_LETTER(3);
        PUT_NEXT_LETTER(4);
        PUT_NEXT_LETTER(5);
    }
    return 0;
}

/* Ends the line at its last space, or at the edge if it has none, and keeps the rest. */
static void wrap(void)
{
    static uint8_t length;

    length = column;
    for (column = SCREEN_COLUMNS; column != 0 && game.line[column] != ' '; --column) {
    }
    from = column;
    ++from;
    if (column == 0) {
        from = column = SCREEN_COLUMNS;
    }
    game.overflow_length = (uint8_t)(length - from);
    memcpy(game.overflow, game.line + from, game.overflow_length);
}

static void fill_line(void)
{
    while (spell_codes()) {
        if (code > CODE_BREAK) {
            insert();
            continue;
        }
        if (code == CODE_BREAK) {
            return;
        }
        ++game.queue_at;
        if (code == CODE_END || game.queue_at == game.queue_count) {
            codes = data.store;
            at = 0;
            return;
        }
        begin_text();
    }
    wrap();
}

static void fold_line(void)
{
    for (from = 0; from != SCREEN_COLUMNS; ++from) {
        game.line_sum += game.line[from];
        game.line_sums += game.line_sum;
    }
}

void print_line(void)
{
    column = game.overflow_length;
    memcpy(game.line, game.overflow, column);
    game.overflow_length = 0;
    if (game.text_at == 0) {
        begin_text();
    } else {
        codes = data.store + game.text_at;
        at = 0;
    }
    fill_line();
    game.text_at = (uint16_t)(codes - data.store + at);
    if (game.queue_at == game.queue_count) {
        game.queue_at = game.queue_count = 0;
    }
    memset(game.line + column, ' ', (uint8_t)(SCREEN_COLUMNS - column));
    fold_line();
}
