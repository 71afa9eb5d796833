/* The dictionary of pairs, spelt out once at power on so that printing never has to follow one. */
#include "starwatch.h"

uint8_t spelling_letters[MAX_SPELLING * CODE_COUNT];
uint8_t spelling_length[CODE_COUNT];

ZERO_PAGE(static const uint8_t *next; static uint8_t code; static uint8_t left;)

/* Writes a code's letters `stride` apart, and returns where another would go. */
static uint8_t *spell_code(register uint8_t *to, uint16_t stride)
{
    register const uint8_t *from = spelling_letters + code;

    for (left = spelling_length[code]; left != 0; --left) {
        *to = *from;
        to += stride;
        from += CODE_COUNT;
    }
    return to;
}

void spelling_init(void)
{
    static uint8_t entry;
    static uint8_t count;
    static uint8_t *to;

    for (entry = 0; entry != FONT_SIZE; ++entry) {
        spelling_letters[entry] = entry;
        spelling_length[entry] = 1;
    }
    next = data.store + data.dictionary_at;
    entry = FIRST_PAIR;
    for (count = data.pair_count; count != 0; --count) {
        code = next[0];
        to = spell_code(spelling_letters + entry, CODE_COUNT);
        code = next[1];
        spell_code(to, CODE_COUNT);
        spelling_length[entry] = (uint8_t)(spelling_length[next[0]] + spelling_length[code]);
        ++entry;
        next += 2;
    }
}

uint8_t *spell_text(uint8_t *to, uint8_t text)
{
    for (next = data.store + data.text_at[text]; (code = *next) != CODE_RUN_ON; ++next) {
        to = spell_code(to, 1);
    }
    return to;
}
