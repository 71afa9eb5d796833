#include "analysis/compare/alignment.h"

#include <stdlib.h>

#include "analysis/compare/comparer.h"
#include "base/random.h"
#include "target/file/file.h"

/* How much of a log's start is looked at. */
enum {
    MAX_DUMPS = 1 << 16,
    MAX_KEPT_SIZE = 8 << 20
};

struct search {
    struct alignment *alignment;
    struct comparer comparer;
    bool *is_hashed; /* by column: those that the first dump has */
    size_t hashed_count;
    uint64_t *hashes; /* of a log's first dumps */
    size_t count;
    size_t longest; /* of them, that the model has matched in a row */
    uint64_t log_frame;
    size_t fewest; /* differences, on the frame nearest to the first dump */
    uint64_t least_distance;
};

static uint64_t hash_in(uint64_t hash, int64_t value)
{
    return random_next(&(struct random){hash + (uint64_t)value});
}

/* Stops at a dump that lacks a field of the first, or does not follow the one before. */
static bool read_ahead(struct search *search, struct target *dumps, struct error *error)
{
    struct capture *const capture = &dumps->recording->capture;
    const int64_t *const values = dumps->type->read(dumps, error)->values;
    const uint64_t first_frame = dumps->frame;
    for (size_t at = 0; at < dumps->schema.count; ++at) {
        search->is_hashed[at] = values[at] != NO_VALUE;
        search->hashed_count += search->is_hashed[at];
    }
    capture_mark(capture);
    for (bool fits = true; fits;) {
        uint64_t hash = 0;
        for (size_t at = 0; at < dumps->schema.count; ++at) {
            fits &= !search->is_hashed[at] || values[at] != NO_VALUE;
            hash = search->is_hashed[at] ? hash_in(hash, values[at]) : hash;
        }
        search->hashes[search->count] = hash;
        search->count += fits;
        fits = fits && search->count < MAX_DUMPS && capture->kept.size < MAX_KEPT_SIZE &&
               dumps->type->step(dumps, NULL, error);
        search->alignment->is_log |= fits;
        fits = fits && dumps->frame - first_frame == search->count;
    }
    capture_go_back(capture);
    dumps->type->read(dumps, error);
    if (!capture->failed && search->alignment->is_log && search->hashed_count == 0) {
        error_set(error, STATUS_BAD_INPUT,
                  "the first dump has no field to tell its frame by: give --frame");
        return file_target_locate(dumps, error);
    }
    return !capture->failed;
}

static void add_match(struct alignment *alignment, uint64_t frame)
{
    const size_t count = alignment->run_count;
    if (count > 0 && alignment->runs[count - 1].last + 1 == frame) {
        alignment->runs[count - 1].last = frame;
    } else if (count < ALIGNMENT_MAX_RUNS) {
        alignment->runs[alignment->run_count++] = (struct frame_run){frame, frame};
    }
}

/* Compares the host's frame with the first dump, and returns the hash of its fields. */
static uint64_t look_at_frame(struct search *search)
{
    struct comparer *const comparer = &search->comparer;
    const struct differences *const found = &comparer->divergence.differences;
    struct error none;
    if (comparer_check(comparer, &none) == COMPARER_EQUAL) {
        add_match(search->alignment, comparer->frame);
    }
    if (found->count < search->fewest ||
        (found->count == search->fewest && found->distance < search->least_distance)) {
        search->alignment->nearest = comparer->frame;
        search->fewest = found->count;
        search->least_distance = found->distance;
    }
    uint64_t hash = 0;
    for (size_t at = 0; at < comparer->partial->count; ++at) {
        const int64_t value = comparer->partial->pairings[at].value;
        hash = value != NO_VALUE ? hash_in(hash, value) : hash;
    }
    return hash;
}

/* One step of Knuth, Morris and Pratt's search: how many hashes match once this one has come. */
static size_t extend(const uint64_t *hashes, const size_t *fallbacks, size_t matched, uint64_t hash)
{
    while (matched > 0 && hashes[matched] != hash) {
        matched = fallbacks[matched - 1];
    }
    return matched + (hashes[matched] == hash);
}

/* A fault of the host's ends the search: if it comes soon enough, the comparison will meet it. */
static void play(struct search *search, uint64_t generated_frames)
{
    struct comparer *const comparer = &search->comparer;
    size_t *const fallbacks = memory_new(search->count, sizeof *fallbacks);
    for (size_t at = 1; at < search->count; ++at) {
        fallbacks[at] = extend(search->hashes, fallbacks, fallbacks[at - 1], search->hashes[at]);
    }
    struct error fault;
    size_t matched = 0;
    comparer->input_end = generated_frames != 0 ? generated_frames : MAX_FRAMES;
    comparer->divergence.differences.is_unnamed = true;
    do {
        const uint64_t hash = look_at_frame(search);
        matched = search->alignment->is_log ? extend(search->hashes, fallbacks, matched, hash) : 0;
        if (matched > search->longest) {
            search->longest = matched;
            search->log_frame = comparer->frame + 1 - matched;
        }
    } while (matched < search->count && comparer_play_to(comparer, comparer->frame + 1, &fault) &&
             comparer->frame - matched <= comparer->input_end);
    search->alignment->last_searched = comparer->frame - !comparer->playback->failed;
    free(fallbacks);
}

static void choose_frame(const struct search *search, enum frame_choice choice)
{
    struct alignment *const alignment = search->alignment;
    if (search->longest > 0) {
        alignment->kind = ALIGNED_BY_LOG;
        alignment->frame = search->log_frame;
        alignment->run_count = 0;
    } else if (!alignment->is_log && choice == FRAME_DEFAULT) {
        alignment->kind = ALIGNED_AT_END;
        alignment->frame = alignment->last_searched;
    } else {
        alignment->kind = alignment->run_count > 0 ? ALIGNED_AT_MATCH : ALIGNED_AT_NEAREST;
        alignment->frame = alignment->nearest;
    }
}

static bool pass_start_up(struct alignment *alignment, size_t count, struct target *dumps,
                          struct error *error)
{
    for (; alignment->start_up_dumps < count; ++alignment->start_up_dumps) {
        if (!dumps->type->step(dumps, NULL, error)) {
            return false;
        }
    }
    return true;
}

static bool search_from(struct search *search, enum frame_choice choice, size_t start_up_dumps,
                        const struct input_plan *plan, struct error *error)
{
    struct comparer *const comparer = &search->comparer;
    struct alignment *const alignment = search->alignment;
    struct target *const dumps = comparer->sides[1];
    if (choice == FRAME_GIVEN) {
        /* Memory that start-up has just cleared may be a true picture of the given frame. */
        struct error none;
        return (comparer_play_to(comparer, alignment->frame, &none) &&
                comparer_check(comparer, &none) == COMPARER_EQUAL) ||
               pass_start_up(alignment, start_up_dumps, dumps, error);
    }
    if (!pass_start_up(alignment, start_up_dumps, dumps, error) ||
        !read_ahead(search, dumps, error)) {
        return false;
    }
    play(search, plan->script != NULL ? 0 : plan->frames != 0 ? plan->frames : GENERATED_FRAMES);
    choose_frame(search, choice);
    return true;
}

bool alignment_find(struct alignment *alignment, enum frame_choice choice, struct target *dumps,
                    const struct target_options *options, const struct input_plan *plan,
                    struct error *error)
{
    size_t start_up_dumps = 0;
    bool ok = dump_target_count_start_up(dumps, &start_up_dumps, error);
    if (ok && (choice != FRAME_GIVEN || start_up_dumps > 0)) {
        struct playback playback;
        const struct input_plan endless = input_without_end(plan);
        if (!playback_open(&playback, options, &endless, false, error)) {
            return false;
        }
        struct search search = {alignment, .fewest = SIZE_MAX,
                                .is_hashed = memory_new(dumps->schema.count + 1, sizeof(bool)),
                                .hashes = memory_new(MAX_DUMPS, sizeof(uint64_t))};
        comparer_begin(&search.comparer, &playback, playback.target, dumps,
                       &(struct comparer_options){0});
        ok = search_from(&search, choice, start_up_dumps, plan, error);
        comparer_end(&search.comparer);
        playback_close(&playback);
        free(search.hashes);
        free(search.is_hashed);
    }
    file_target_start_at(dumps, alignment->frame);
    return ok;
}
