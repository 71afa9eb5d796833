/* The dictionary of pairs, spelt out once at power on so that printing never has to follow one. */
#include "starwatch.h"

uint8_t spelling[MAX_SPELLING * CODE_COUNT];
uint8_t number_spelt[NUMBER_WIDTH];

ZERO_PAGE(static const uint8_t *next; static uint8_t code; static uint8_t letter;)

/* Writes a code's letters `stride` apart, and returns where another would go. */
static uint8_t *spell_code(register uint8_t *to, uint16_t stride)
{
    register const uint8_t *from = spelling + code;
    static uint8_t left;

    letter = *from;
    left = MAX_SPELLING;
    do {
        *to = letter;
        to += stride;
        from += CODE_COUNT;
    } while (--left != 0 && (letter = *from) != 0);
    return to;
}

void spelling_init(void)
{
    static uint8_t *to;
    static uint8_t *entry;
    static uint8_t left;

    next = data.store + data.dictionary_at;
    entry = spelling + FIRST_LETTER;
    for (left = data.letter_count; left != 0; --left) {
        *entry = *next;
        ++entry;
        ++next;
    }
    for (left = data.pair_count; left != 0; --left) {
        code = next[0];
        to = spell_code(entry, CODE_COUNT);
        code = next[1];
        spell_code(to, CODE_COUNT);
        ++entry;
        next += 2;
    }
}

uint8_t *spell_text(uint8_t *to, uint8_t text)
{
    for (next = data.store + text_offset(text); (code = *next) >= FIRST_LETTER; ++next) {
        to = spell_code(to, 1);
    }
    return to;
}

void spell_number(uint16_t number)
{
    static uint16_t rest;

    rest = number;
    for (letter = '0'; rest >= 100; ++letter) {
        rest -= 100;
    }
    number_spelt[0] = letter;
    code = (uint8_t)rest;
    for (letter = '0'; code >= 10; ++letter) {
        code -= 10;
    }
    number_spelt[1] = letter;
    number_spelt[2] = code | '0';
    if (number_spelt[0] == '0') {
        number_spelt[0] = ' ';
        if (letter == '0') {
            number_spelt[1] = ' ';
        }
    }
}
