/*
 * Packs the texts. Byte-pair encoding: the most common pair of codes becomes a new code until none
 * is left over. Each text is then encoded again, as the fewest codes that spell it.
 */
#include <string.h>

#include "packer.h"

enum {
    WORTH_A_CODE = 3 /* uses: a pair's own entry takes two bytes */
};

struct entry {
    uint8_t letters[MAX_SPELLING];
    size_t length;
};

struct dictionary {
    struct entry entries[CODE_COUNT];
    size_t count;
    uint8_t bytes[2 * CODE_COUNT]; /* as world.h lays it out */
    size_t size;
    uint32_t uses[CODE_COUNT][CODE_COUNT];
};

struct codes {
    uint8_t *codes;
    size_t count;
};

static bool spells_letters(uint8_t code)
{
    return code < FONT_SIZE || code >= FIRST_PAIR;
}

static bool may_pair(const struct dictionary *dictionary, const uint8_t pair[2])
{
    return spells_letters(pair[0]) && spells_letters(pair[1]) &&
           dictionary->entries[pair[0]].length + dictionary->entries[pair[1]].length <=
               MAX_SPELLING;
}

static bool find_most_common(struct dictionary *dictionary, const struct codes *all,
                             uint8_t best[2])
{
    uint32_t most = WORTH_A_CODE - 1;
    memset(dictionary->uses, 0, sizeof dictionary->uses);
    for (const uint8_t *pair = all->codes; pair + 1 < all->codes + all->count; ++pair) {
        if (may_pair(dictionary, pair) && ++dictionary->uses[pair[0]][pair[1]] > most) {
            ++most;
            memcpy(best, pair, 2);
        }
    }
    return most >= WORTH_A_CODE;
}

static void add_pair(struct dictionary *dictionary, struct codes *all, const uint8_t pair[2])
{
    const uint8_t code = (uint8_t)dictionary->count++;
    const struct entry *const second = &dictionary->entries[pair[1]];
    struct entry *const entry = &dictionary->entries[code];
    *entry = dictionary->entries[pair[0]];
    memcpy(entry->letters + entry->length, second->letters, second->length);
    entry->length += second->length;
    memcpy(dictionary->bytes + dictionary->size, pair, 2);
    dictionary->size += 2;

    size_t kept = 0;
    for (size_t at = 0; at < all->count; ++at) {
        const bool is_pair = at + 1 < all->count && memcmp(all->codes + at, pair, 2) == 0;
        all->codes[kept++] = is_pair ? code : all->codes[at];
        at += is_pair;
    }
    all->count = kept;
}

static void build_dictionary(struct world *world, struct dictionary *dictionary)
{
    size_t length = 0;
    for (size_t text = 0; text < world->text_count; ++text) {
        length += world->texts[text].length;
    }
    for (; dictionary->count < FIRST_PAIR; ++dictionary->count) {
        dictionary->entries[dictionary->count] = (struct entry){{(uint8_t)dictionary->count}, 1};
    }
    struct codes all = {pack_memory(world->pack, length, 1), 0};
    for (const struct text *text = world->texts; text < world->texts + world->text_count; ++text) {
        memcpy(all.codes + all.count, text->letters, text->length);
        all.count += text->length;
    }
    uint8_t pair[2] = {0};
    while (dictionary->count < CODE_COUNT && find_most_common(dictionary, &all, pair)) {
        add_pair(dictionary, &all, pair);
        ++data.pair_count;
    }
}

/* From the end backwards: each place gets the code that leaves the fewest to follow. */
static uint16_t store_text(struct world *world, const struct dictionary *dictionary,
                           const struct text *text)
{
    size_t *const needed = pack_memory(world->pack, text->length + 1, sizeof *needed);
    uint8_t *const best = pack_memory(world->pack, text->length, 1);
    for (size_t at = text->length; at-- > 0;) {
        needed[at] = SIZE_MAX;
        for (size_t code = 0; code < dictionary->count; ++code) {
            const struct entry *const entry = &dictionary->entries[code];
            if (entry->letters[0] == text->letters[at] && entry->length <= text->length - at &&
                memcmp(entry->letters, text->letters + at, entry->length) == 0 &&
                needed[at + entry->length] + 1 < needed[at]) {
                needed[at] = needed[at + entry->length] + 1;
                best[at] = (uint8_t)code;
            }
        }
    }
    const uint16_t offset = (uint16_t)world->store_size;
    for (size_t at = 0; at < text->length; at += dictionary->entries[best[at]].length) {
        store_append(world, text->item, &best[at], 1);
    }
    return offset;
}

void pack_pairs(struct world *world)
{
    struct dictionary *const dictionary = pack_memory(world->pack, 1, sizeof *dictionary);
    build_dictionary(world, dictionary);
    data.dictionary_at = store_append(world, world->root, dictionary->bytes, dictionary->size);
    for (size_t text = 0; text < world->text_count; ++text) {
        data.text_at[text] = store_text(world, dictionary, &world->texts[text]);
    }
}
