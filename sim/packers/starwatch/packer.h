/* What the files of starwatch's packer share. docs/games/starwatch.md has the JSON. */
#ifndef SIM_PACKERS_STARWATCH_PACKER_H
#define SIM_PACKERS_STARWATCH_PACKER_H

#include "pack/pack.h"
#include "starwatch.h"

/* The names of one sort of thing. Each one's number is its place here. */
struct names {
    const char *sort; /* such as "room" */
    size_t first;     /* the numbers below it have no names */
    size_t limit;
    size_t count;
    const char *names[MAX_NOUNS + 1];
};

struct text {
    const cJSON *item;
    const uint8_t *letters; /* codes, but no pairs */
    size_t length;          /* with the code that ends it */
};

/* How a text ends, and where it may be shown. */
enum prose_form {
    PROSE_PARAGRAPH,
    PROSE_PIECE,
    PROSE_HEADING /* a piece for the status bar, with no insert and no line break */
};

struct world {
    struct pack *pack;
    const cJSON *root;
    struct names rooms;
    struct names things;
    struct names flags;
    struct names verbs;
    struct names nouns;
    struct names pictures;
    struct word_table *words; /* words.c's own */
    uint8_t max_score;
    struct text texts[MAX_TEXTS];
    size_t text_count;
    size_t store_size;
};

/* The first element or member of an array or an object that may be absent. */
static inline const cJSON *first_of(const cJSON *list)
{
    return list != NULL ? list->child : NULL;
}

/* names.c. Letter case does not count, and a space, a hyphen and an underscore are all alike. */
bool names_has(const struct names *names, const char *name, uint8_t *number);
uint8_t names_add(struct world *world, struct names *names, const cJSON *item, const char *name);
uint8_t names_find(struct world *world, const struct names *names, const cJSON *item);
uint32_t names_hash(const struct names *names, uint32_t hash);

/* FNV-1a. */
#define HASH_START 2166136261U
static inline uint32_t hash_byte(uint32_t hash, uint8_t byte)
{
    return (hash ^ byte) * 16777619U;
}

/* An optional member of the root that is an object with a name for each key; or NULL. */
const cJSON *names_section(struct world *world, const char *key);

/* store.c. Returns the offset. */
uint16_t store_append(struct world *world, const cJSON *item, const uint8_t *bytes, size_t size);

/* prose.c. These return the text's number. Mistakes in what is printed are blamed on `item`. */
uint8_t prose_read(struct world *world, const cJSON *item, enum prose_form form);
uint8_t prose_make(struct world *world, const cJSON *item, enum prose_form form,
                   const char *string);

/* A string, or an array of them as lines. */
const char *prose_of(struct world *world, const cJSON *item);
const char *prose_format(struct world *world, const char *format, ...) PRINTF_LIKE(2, 3);
struct text prose_convert(struct world *world, const cJSON *item, enum prose_form form,
                          const char *string);

/* replies.c: a reply that the packer builds other texts from. */
const char *reply_label(struct world *world, const char *key, const char *usual);

/* words.c. The noun that has a word's stem: NO_NOUN if there is none, or else a new one. */
uint8_t words_find_noun(struct world *world, const char *spelling);
uint8_t words_add_noun(struct world *world, const cJSON *item, const char *spelling);

/* scenery.c: whether LOOK and a noun can get an answer in a room, or with NOWHERE, in some room. */
bool scenery_has(uint8_t room, uint8_t noun);

/* actions.c: the same for the table, as far as its conditions tell. */
bool actions_can_look_at(uint8_t room, uint8_t noun);

/* In the order in which they must run. Pairs come last, once every text is known. */
void pack_replies(struct world *world);
void pack_words(struct world *world);
void pack_pictures(struct world *world);
void pack_scenery(struct world *world);
void pack_word_table(struct world *world);
void pack_notes(struct world *world);
void pack_actions(struct world *world);
void pack_sounds(struct world *world);
void pack_pairs(struct world *world);
void warn_of_unknown_nouns(struct world *world);

#endif
