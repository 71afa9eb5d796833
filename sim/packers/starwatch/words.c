/* Verbs, nouns and skipped words, as one table of stems. */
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
};

struct table {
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

static struct word *find_stem(struct table *table, const cJSON *item, const char *spelling)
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
    for (size_t at = 0; at < table->count; ++at) {
        if (memcmp(table->words[at].stem, word.stem, STEM_SIZE) == 0) {
            return &table->words[at];
        }
    }
    if (table->count == MAX_WORDS) {
        pack_fail(pack, item, "a world may have %d different stems at most", MAX_WORDS);
    }
    table->words[table->count] = word;
    return &table->words[table->count++];
}

static void add_word(struct table *table, const cJSON *item, const char *spelling, enum role role,
                     uint8_t meaning)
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

static void add_synonyms(struct table *table, const cJSON *list, enum role role, uint8_t meaning)
{
    pack_array(table->world->pack, list, 0, SIZE_MAX, "words");
    for (const cJSON *item = first_of(list); item != NULL; item = item->next) {
        add_word(table, item, pack_string(table->world->pack, item), role, meaning);
    }
}

static void add_usual(struct table *table, struct names *names, enum role role,
                      const char *const *usual, size_t count)
{
    const cJSON *const root = table->world->root;
    for (size_t at = 0; at < count; ++at) {
        add_word(table, root, usual[at], role, names_add(table->world, names, root, usual[at]));
    }
}

static void add_section(struct table *table, struct names *names, enum role role, const char *key)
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

static void store_table(const struct table *table)
{
    uint8_t count = 0;
    for (size_t first = 0; first < FONT_SIZE; ++first) {
        for (const struct word *word = table->words; word < table->words + table->count; ++word) {
            if (word->stem[0] == first) {
                data.word_second[count] = word->stem[1];
                data.word_third[count] = word->stem[2];
                data.word_fourth[count] = word->stem[3];
                data.word_verb[count] = word->meanings[AS_VERB];
                data.word_noun[count++] = word->meanings[AS_NOUN];
            }
        }
        data.first_word[first + 1] = count;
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

void pack_words(struct world *world)
{
    struct table *const table = pack_memory(world->pack, 1, sizeof *table);
    table->world = world;
    add_usual(table, &world->verbs, AS_VERB, usual_verbs, COUNT_OF(usual_verbs));
    add_usual(table, &world->nouns, AS_NOUN, usual_nouns, COUNT_OF(usual_nouns));
    for (uint8_t noun = NOUN_NORTH; noun <= NOUN_DOWN; ++noun) {
        const char *const letter = prose_format(world, "%.1s", world->nouns.names[noun]);
        add_word(table, world->root, letter, AS_NOUN, noun);
    }
    add_section(table, &world->verbs, AS_VERB, "verbs");
    add_section(table, &world->nouns, AS_NOUN, "nouns");
    const cJSON *const skipped = pack_optional(world->root, "skipped");
    if (skipped != NULL) {
        add_synonyms(table, skipped, AS_VERB, VERB_SKIPPED);
        add_synonyms(table, skipped, AS_NOUN, VERB_SKIPPED);
    }
    store_table(table);
    store_vocabulary(world);
}
