/* The dictionary of pairs, spelt out once at power on so that printing never has to follow one. */
#include "starwatch.h"

uint8_t spelling_letters[MAX_SPELLING * CODE_COUNT];
uint8_t spelling_length[CODE_COUNT];

/* Writes a code's letters `stride` apart, and returns where another would go. */
static uint8_t *spell_code(uint8_t code, register uint8_t *to, uint16_t stride)
{
    register const uint8_t *from = spelling_letters + code;
    uint8_t left;

    for (left = spelling_length[code]; left != 0; --left) {
        *to = *from;
        to += stride;
        from += CODE_COUNT;
    }
    return to;
}

static void spell_pair(uint8_t code, uint8_t first, uint8_t second)
{
    spell_code(second, spell_code(first, spelling_letters + code, CODE_COUNT), CODE_COUNT);
    spelling_length[code] = (uint8_t)(spelling_length[first] + spelling_length[second]);
}

void spelling_init(void)
{
    const uint8_t *pair = data.store + data.dictionary_at;
    uint8_t at;

    for (at = 0; at != FONT_SIZE; ++at) {
        spelling_letters[at] = at;
        spelling_length[at] = 1;
    }
    for (at = 0; at != data.pair_count; ++at) {
        spell_pair((uint8_t)(FIRST_PAIR + at), pair[0], pair[1]);
        pair += 2;
    }
}

uint8_t *spell_text(uint8_t *to, uint8_t text)
{
    const uint8_t *code;

    for (code = data.store + data.text_at[text]; *code != CODE_RUN_ON; ++code) {
        to = spell_code(*code, to, 1);
    }
    return to;
}
