#include "analysis/fuzz/corpus.h"

#include <stdlib.h>

#define GIVEN DISCOVERY_KINDS
#define PLACES_IN_SCRIPT 32
#define FRAMES_IN_LINE 16 /* a guess at what a `type` step takes */

static void add_entry(struct bucket *bucket, struct message route, uint32_t frames)
{
    struct corpus_entry *const entry = &bucket->entries[bucket->count++];
    *entry = (struct corpus_entry){.frames = frames};
    buffer_append(&entry->route, route.bytes, route.size);
}

void corpus_begin(struct corpus *corpus, const struct script *script)
{
    struct bucket *const bucket = &corpus->buckets[GIVEN];
    struct buffer route = {0};
    uint64_t frames = 0;
    add_entry(bucket, message_of(&route), 0);
    for (size_t at = 0; at < script->count && route.size < ROUTE_MAX_SIZE; ++at) {
        frames += script->steps[at].line != NULL ? FRAMES_IN_LINE : script->steps[at].frames;
        if (frames > ROUTE_MAX_FRAMES) {
            break;
        }
        route_add(&route, &script->steps[at]);
        if ((at + 1) * PLACES_IN_SCRIPT >= bucket->count * script->count) {
            add_entry(bucket, message_of(&route), (uint32_t)frames);
        }
    }
    free(route.bytes);
}

void corpus_free(struct corpus *corpus)
{
    for (size_t kind = 0; kind < COUNT_OF(corpus->buckets); ++kind) {
        for (size_t at = 0; at < corpus->buckets[kind].count; ++at) {
            free(corpus->buckets[kind].entries[at].route.bytes);
        }
    }
}

static void drop_an_older_entry(struct bucket *bucket, struct random *random)
{
    const size_t at = random_below(random, BUCKET_SIZE / 2);
    free(bucket->entries[at].route.bytes);
    memmove(&bucket->entries[at], &bucket->entries[at + 1],
            (--bucket->count - at) * sizeof *bucket->entries);
}

void corpus_add(struct corpus *corpus, struct message discoveries, struct random *random,
                struct buffer *new_features)
{
    while (discoveries.size > 0) {
        struct discovery discovery;
        message_take(&discoveries, &discovery, sizeof discovery);
        const size_t size_before = new_features->size;
        for (struct message features = message_take_part(&discoveries); features.size > 0;) {
            uint64_t feature = 0;
            message_take(&features, &feature, sizeof feature);
            if (novelty_add(&corpus->known, feature)) {
                buffer_append(new_features, &feature, sizeof feature);
            }
        }
        const struct message route = message_take_part(&discoveries);
        struct bucket *const bucket = &corpus->buckets[discovery.kind];
        if (new_features->size > size_before) {
            if (bucket->count == BUCKET_SIZE) {
                drop_an_older_entry(bucket, random);
            }
            add_entry(bucket, route, discovery.frames);
        }
    }
}

/*
 * What is easy to find is found early, so the latest discoveries are the most promising.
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
static size_t least_picked(const struct bucket *bucket)
{
    size_t least = 0;
    for (size_t at = 1; at < bucket->count; ++at) {
        least = bucket->entries[at].picks <= bucket->entries[least].picks ? at : least;
    }
    return least;
}

const struct corpus_entry *corpus_pick(struct corpus *corpus, struct random *random)
{
    static const uint8_t kinds[] = {
        DISCOVERY_CODE,     DISCOVERY_CODE,     DISCOVERY_VALUE,       DISCOVERY_VALUE,
        DISCOVERY_PROGRESS, DISCOVERY_PROGRESS, DISCOVERY_COMBINATION, GIVEN};
    struct bucket *const given = &corpus->buckets[GIVEN];
    struct bucket *const bucket = &corpus->buckets[kinds[random_below(random, COUNT_OF(kinds))]];
    /* Each entry soon has a first turn. After that, half of the turns go to the latest. */
    const bool is_fair =
        random_below(random, bucket->entries[least_picked(bucket)].picks == 0 ? 4 : 2) != 0;
    if (bucket->count == 0 || (bucket == given && !is_fair)) {
        return &given->entries[0];
    }
    struct corpus_entry *const entry =
        &bucket->entries[is_fair ? least_picked(bucket)
                                 : bucket->count - 1 - pick_age(bucket->count, random)];
    ++entry->picks;
    return entry;
}
