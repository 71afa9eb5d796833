#include "search/corpus.h"

#include <stdlib.h>

#define GIVEN DISCOVERY_KINDS
#define PLACES_IN_SCRIPT 32
#define FRAMES_IN_LINE 16 /* a guess at what a `type` step takes */

static void shelve(struct shelf *shelf, struct message route, uint32_t frames)
{
    struct corpus_entry *const entry = &shelf->entries[shelf->count++];
    *entry = (struct corpus_entry){.frames = frames};
    buffer_append(&entry->route, route.bytes, route.size);
}

void corpus_begin(struct corpus *corpus, const struct script *script)
{
    struct shelf *const shelf = &corpus->shelves[GIVEN];
    struct buffer route = {0};
    uint64_t frames = 0;
    shelve(shelf, message_of(&route), 0);
    for (size_t at = 0; at < script->count && route.size < ROUTE_MAX_SIZE; ++at) {
        frames += script->steps[at].line != NULL ? FRAMES_IN_LINE : script->steps[at].frames;
        if (frames > ROUTE_MAX_FRAMES) {
            break;
        }
        route_add(&route, &script->steps[at]);
        if ((at + 1) * PLACES_IN_SCRIPT >= shelf->count * script->count) {
            shelve(shelf, message_of(&route), (uint32_t)frames);
        }
    }
    free(route.bytes);
}

void corpus_free(struct corpus *corpus)
{
    for (size_t kind = 0; kind < COUNT_OF(corpus->shelves); ++kind) {
        for (size_t at = 0; at < corpus->shelves[kind].count; ++at) {
            free(corpus->shelves[kind].entries[at].route.bytes);
        }
    }
}

static void drop_an_older_entry(struct shelf *shelf, struct random *random)
{
    const size_t at = random_below(random, SHELF_SIZE / 2);
    free(shelf->entries[at].route.bytes);
    memmove(&shelf->entries[at], &shelf->entries[at + 1],
            (--shelf->count - at) * sizeof *shelf->entries);
}

void corpus_add(struct corpus *corpus, struct message discoveries, struct random *random,
                struct buffer *new_facts)
{
    while (discoveries.size > 0) {
        struct discovery discovery;
        message_take(&discoveries, &discovery, sizeof discovery);
        const size_t size_before = new_facts->size;
        for (struct message facts = message_take_part(&discoveries); facts.size > 0;) {
            uint64_t fact = 0;
            message_take(&facts, &fact, sizeof fact);
            if (novelty_add(&corpus->known, fact)) {
                buffer_append(new_facts, &fact, sizeof fact);
            }
        }
        const struct message route = message_take_part(&discoveries);
        struct shelf *const shelf = &corpus->shelves[discovery.kind];
        if (new_facts->size > size_before) {
            if (shelf->count == SHELF_SIZE) {
                drop_an_older_entry(shelf, random);
            }
            shelve(shelf, route, discovery.frames);
        }
    }
}

/*
 * What is easy to find is found early, so the latest discoveries are the edge of what is known.
 * Each doubling of age gets about the same share.
 */
static size_t pick_age(size_t count, struct random *random)
{
    uint32_t bits = 1;
    while (count >> bits != 0) {
        ++bits;
    }
    const size_t limit = (size_t)2 << random_below(random, bits + 1);
    return random_below(random, (uint32_t)(limit < count ? limit : count));
}

/* The latest of them. */
static size_t least_picked(const struct shelf *shelf)
{
    size_t least = 0;
    for (size_t at = 1; at < shelf->count; ++at) {
        least = shelf->entries[at].picks <= shelf->entries[least].picks ? at : least;
    }
    return least;
}

const struct corpus_entry *corpus_pick(struct corpus *corpus, struct random *random)
{
    static const uint8_t kinds[] = {
        DISCOVERY_CODE,  DISCOVERY_CODE,  DISCOVERY_VALUE, DISCOVERY_VALUE,
        DISCOVERY_STAGE, DISCOVERY_STAGE, DISCOVERY_SCENE, GIVEN};
    struct shelf *const given = &corpus->shelves[GIVEN];
    struct shelf *const shelf = &corpus->shelves[kinds[random_below(random, COUNT_OF(kinds))]];
    /* Each entry soon has a first turn. After that, half of the turns go to the latest. */
    const bool is_fair =
        random_below(random, shelf->entries[least_picked(shelf)].picks == 0 ? 4 : 2) != 0;
    if (shelf->count == 0 || (shelf == given && !is_fair)) {
        return &given->entries[0];
    }
    struct corpus_entry *const entry =
        &shelf->entries[is_fair ? least_picked(shelf)
                                : shelf->count - 1 - pick_age(shelf->count, random)];
    ++entry->picks;
    return entry;
}
