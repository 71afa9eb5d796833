/* The words that generated input and `twin64 solve` type: one for each meaning. PC only. */
#include "starwatch.h"

#ifndef __CC65__
#include <string.h>

static char words[2][MAX_WORDS][WORD_SIZE];
static uint16_t counts[2];

/* The packer leaves each place's words in one text, with a space after each. */
static void read_words(uint8_t place)
{
    uint8_t letters[MAX_WORDS * WORD_SIZE];
    const uint8_t *const end = spell_text(letters, data.vocabulary_text[place]);
    size_t length = 0;
    for (const uint8_t *letter = letters; letter != end; ++letter) {
        if (*letter == ' ') {
            ++counts[place];
            length = 0;
        } else {
            words[place][counts[place]][length++] = (char)(*letter < ' ' ? *letter + '@' : *letter);
        }
    }
}

uint8_t vocabulary_word(uint8_t place, uint16_t n, char word[WORD_SIZE])
{
    if (counts[place] == 0) {
        spelling_init(); /* the game may not be on yet */
        read_words(place);
    }
    if (n >= counts[place]) {
        return 0;
    }
    memcpy(word, words[place][n], WORD_SIZE);
    return 1;
}
#endif
