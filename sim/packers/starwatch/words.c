/* Verbs, nouns and all other words, as one table of stems. */
#include <string.h>

#include "base/memory.h"
#include "packer.h"

enum role {
    AS_VERB,
    AS_NOUN,
    ROLE_COUNT
};

struct word {
    uint8_t stem[STEM_SIZE];
    uint8_t meanings[ROLE_COUNT];
    const char *spellings[ROLE_COUNT];
    bool is_adjective;
};

struct word_table {
    struct world *world;
    struct word words[MAX_WORDS];
    size_t count;
};

/* In the order of enum verb and enum noun. Each has its name for a word, and some a letter too. */
static const char *const usual_verbs[] = {"go",   "get",   "drop",  "look", "inventory",
                                          "open", "close", "score", "help", "quit",
                                          "save", "load",  "undo",  "again"};
static const char *const usual_nouns[] = {"north", "south", "east", "west",
                                          "up",    "down",  "it",   "all"};
_Static_assert(COUNT_OF(usual_verbs) == FIRST_OWN_VERB - 1, "a built-in verb has no name");
_Static_assert(COUNT_OF(usual_nouns) == FIRST_OWN_NOUN - 1, "a built-in noun has no name");

static struct word read_stem(struct word_table *table, const cJSON *item, const char *spelling)
{
    struct pack *const pack = table->world->pack;
    const struct text text = prose_convert(table->world, item, PROSE_PIECE, spelling);
    const size_t length = text.length - 1;
    if (length == 0 || length >= WORD_SIZE || memchr(text.letters, ' ', length) != NULL ||
        strpbrk(spelling, "{\n") != NULL) {
        pack_fail(pack, item, "'%.40s' is not one word of 1 to %d letters", spelling,
                  WORD_SIZE - 1);
    }
    struct word word = {.stem = {' ', ' ', ' ', ' '}};
    memcpy(word.stem, text.letters, length < STEM_SIZE ? length : STEM_SIZE);
    for (size_t at = 0; at < length; ++at) {
        if (data.letter_kind[text.letters[at]] != LETTER_OF_WORD) {
            pack_fail(pack, item, "'%s' has punctuation, which separates words in this world",
                      spelling);
        }
    }
    return word;
}

static struct word *look_up(struct word_table *table, const struct word *word)
{
    for (size_t at = 0; at < table->count; ++at) {
        if (memcmp(table->words[at].stem, word->stem, STEM_SIZE) == 0) {
            return &table->words[at];
        }
    }
    return NULL;
}

/* Adds the stem if it is new. */
static struct word *find_stem(struct word_table *table, const cJSON *item, const char *spelling)
{
    const struct word word = read_stem(table, item, spelling);
    struct word *const known = look_up(table, &word);
    if (known != NULL) {
        return known;
    }
    if (table->count == MAX_WORDS) {
        pack_fail(table->world->pack, item, "a world may have %d different stems at most",
                  MAX_WORDS);
    }
    table->words[table->count] = word;
    return &table->words[table->count++];
}

static void add_word(struct word_table *table, const cJSON *item, const char *spelling,
                     enum role role, uint8_t meaning)
{
    struct word *const word = find_stem(table, item, spelling);
    if (word->meanings[role] != 0 && word->meanings[role] != meaning) {
        pack_fail(table->world->pack, item,
                  "'%s' and '%s' have two meanings but one stem: only the first %d letters count",
                  spelling, word->spellings[role], STEM_SIZE);
    }
    word->meanings[role] = meaning;
    word->spellings[role] = spelling;
}

static void add_synonyms(struct word_table *table, const cJSON *list, enum role role,
                         uint8_t meaning)
{
    pack_array(table->world->pack, list, 0, SIZE_MAX, "words");
    for (const cJSON *item = first_of(list); item != NULL; item = item->next) {
        add_word(table, item, pack_string(table->world->pack, item), role, meaning);
    }
}

static void add_usual(struct word_table *table, struct names *names, enum role role,
                      const char *const *usual, size_t count)
{
    const cJSON *const root = table->world->root;
    for (size_t at = 0; at < count; ++at) {
        add_word(table, root, usual[at], role, names_add(table->world, names, root, usual[at]));
    }
}

static void add_section(struct word_table *table, struct names *names, enum role role,
                        const char *key)
{
    const cJSON *const section = names_section(table->world, key);
    for (const cJSON *item = first_of(section); item != NULL; item = item->next) {
        uint8_t meaning = 0;
        if (!names_has(names, item->string, &meaning)) {
            meaning = names_add(table->world, names, item, item->string);
            add_word(table, item, item->string, role, meaning);
        }
        add_synonyms(table, item, role, meaning);
    }
}

static bool is_passed_over(const struct word *word)
{
    return word->meanings[AS_VERB] >= VERB_SEPARATOR;
}

uint8_t words_find_noun(struct world *world, const char *spelling)
{
    const struct word stem = read_stem(world->words, world->root, spelling);
    const struct word *const word = look_up(world->words, &stem);
    return word != NULL && !is_passed_over(word) ? word->meanings[AS_NOUN] : NO_NOUN;
}

uint8_t words_add_noun(struct world *world, const cJSON *item, const char *spelling)
{
    struct word *const word = find_stem(world->words, item, spelling);
    if (word->meanings[AS_NOUN] == NO_NOUN) {
        add_word(world->words, item, spelling, AS_NOUN,
                 names_add(world, &world->nouns, item, spelling));
    }
    if (is_passed_over(word) || word->meanings[AS_NOUN] < FIRST_OWN_NOUN) {
        pack_fail(world->pack, item, "'%s' has the stem of '%s', which can name no scenery",
                  spelling, word->spellings[AS_NOUN]);
    }
    return word->meanings[AS_NOUN];
}

void pack_word_table(struct world *world)
{
    const struct word_table *const table = world->words;
    uint8_t count = 0;
    for (size_t bucket = 0; bucket < FONT_SIZE; ++bucket) {
        for (const struct word *word = table->words; word < table->words + table->count; ++word) {
            if (STEM_BUCKET(word->stem[0], word->stem[1], word->stem[2], word->stem[3]) == bucket) {
                data.word_second[count] = word->stem[1];
                data.word_third[count] = word->stem[2];
                data.word_fourth[count] = word->stem[3];
                data.word_verb[count] =
                    word->meanings[AS_VERB] | (word->is_adjective ? ADJECTIVE : 0);
                data.word_noun[count++] = word->meanings[AS_NOUN];
            }
        }
        data.first_word[bucket + 1] = count;
    }
}

/* Appends the first `count` names, each with a space after it. */
static const char *list_names(struct world *world, const char *list, const struct names *names,
                              size_t count)
{
    for (size_t at = names->first; at < count; ++at) {
        list = prose_format(world, "%s%s ", list, names->names[at]);
    }
    return list;
}

static void store_vocabulary(struct world *world)
{
    const char *const directions = list_names(world, "", &world->nouns, NOUN_DOWN + 1);
    const char *const lists[] = {list_names(world, directions, &world->verbs, world->verbs.count),
                                 list_names(world, "", &world->nouns, world->nouns.count)};
    for (size_t place = 0; place < COUNT_OF(lists); ++place) {
        data.vocabulary_text[place] = prose_make(world, world->root, PROSE_PIECE, lists[place]);
    }
}

/* Skipped words and separators can have no other meaning. */
static void add_passed_over(struct word_table *table, const char *key, uint8_t meaning)
{
    const cJSON *const list = pack_optional(table->world->root, key);
    if (list != NULL) {
        add_synonyms(table, list, AS_VERB, meaning);
        add_synonyms(table, list, AS_NOUN, ANY_NOUN);
    }
}

static void add_adjectives(struct word_table *table)
{
    struct pack *const pack = table->world->pack;
    const cJSON *const list = pack_optional(table->world->root, "adjectives");
    if (list != NULL) {
        pack_array(pack, list, 0, SIZE_MAX, "words");
    }
    for (const cJSON *item = first_of(list); item != NULL; item = item->next) {
        struct word *const word = find_stem(table, item, pack_string(pack, item));
        word->is_adjective = !is_passed_over(word);
    }
}

static void read_punctuation(const struct world *world)
{
    data.has_separators = pack_optional(world->root, "separators") != NULL;
    data.letter_kind[' '] = LETTER_OF_SPACE;
    if (data.has_separators) {
        data.letter_kind['"'] = LETTER_OF_SPACE;
        for (const char *stop = ".,;!?"; *stop != '\0'; ++stop) {
            data.letter_kind[(uint8_t)*stop] = LETTER_OF_STOP;
        }
    }
}

void pack_words(struct world *world)
{
    struct word_table *const table = pack_memory(world->pack, 1, sizeof *table);
    table->world = world;
    world->words = table;
    read_punctuation(world);
    add_usual(table, &world->verbs, AS_VERB, usual_verbs, COUNT_OF(usual_verbs));
    add_usual(table, &world->nouns, AS_NOUN, usual_nouns, COUNT_OF(usual_nouns));
    for (uint8_t noun = NOUN_NORTH; noun <= NOUN_DOWN; ++noun) {
        const char *const letter = prose_format(world, "%.1s", world->nouns.names[noun]);
        add_word(table, world->root, letter, AS_NOUN, noun);
    }
    add_section(table, &world->verbs, AS_VERB, "verbs");
    add_section(table, &world->nouns, AS_NOUN, "nouns");
    add_passed_over(table, "skipped", VERB_SKIPPED);
    add_passed_over(table, "separators", VERB_SEPARATOR);
    add_adjectives(table);
    store_vocabulary(world);
}
