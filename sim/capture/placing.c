#include "capture/placing.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/random.h"

enum {
    /* How much of a log's start is looked at. */
    MAX_DUMPS = 1 << 16,
    MAX_KEPT_SIZE = 8 << 20,
    MAX_RUNS = 1000,
    RUNS_TOLD = 6
};

struct search {
    struct placing *placing;
    struct matcher *matcher;
    struct follower host;
    /* A log's first dumps, each as a hash of its fields. */
    uint64_t *hashes;
    size_t count;
    size_t longest; /* of them, that the model has matched in a row */
    /* Of the frame nearest to the first dump. */
    uint64_t nearest;
    size_t fewest;
    uint64_t least_distance;
    struct frame_run {
        uint64_t first;
        uint64_t last;
    } runs[MAX_RUNS];
    size_t run_count;
};

static uint64_t hash_in(uint64_t hash, int64_t value)
{
    return random_next(&(struct random){hash + (uint64_t)value});
}

/* Stops at a dump that has other fields than the first, or does not follow the one before. */
static bool read_ahead(struct search *search, struct capture *capture, bool *is_log,
                       struct error *error)
{
    const struct matcher *const matcher = search->matcher;
    const struct dump *const dump = capture->dump;
    const uint64_t first_offset = dump->offset;
    capture_mark(capture);
    for (bool fits = true; fits;) {
        uint64_t hash = 0;
        for (size_t at = 0; at < matcher->variable_count; ++at) {
            fits &= variable_is_in(matcher->variables[at], dump);
            hash = hash_in(hash, variable_read(matcher->variables[at], dump));
        }
        search->hashes[search->count] = hash;
        search->count += fits;
        fits = fits && search->count < MAX_DUMPS && capture->kept.size < MAX_KEPT_SIZE &&
               capture_next_dump(capture, error);
        *is_log |= fits;
        fits = fits && dump->offset - first_offset == search->count;
    }
    capture_go_back(capture);
    return !capture->failed;
}

static void add_match(struct search *search, uint64_t frame)
{
    if (search->run_count > 0 && search->runs[search->run_count - 1].last + 1 == frame) {
        search->runs[search->run_count - 1].last = frame;
    } else if (search->run_count < MAX_RUNS) {
        search->runs[search->run_count++] = (struct frame_run){frame, frame};
    }
}

/* Judges the host's frame against the first dump, and returns the hash of its fields. */
static uint64_t look_at_frame(struct search *search, const struct dump *dump)
{
    struct matcher *const matcher = search->matcher;
    struct follower *const host = &search->host;
    uint64_t hash = 0;
    uint64_t distance = 0;
    host->found.count = DIFFERENCES_KEPT; /* so that no time goes on naming any */
    for (size_t at = 0; at < matcher->variable_count; ++at) {
        const int64_t ours = follower_value(host, &matcher->variables[at]->column);
        const int64_t theirs = variable_read(matcher->variables[at], dump);
        hash = hash_in(hash, ours);
        host->found.count += ours != theirs;
        distance += (uint64_t)llabs(ours - theirs);
    }
    if (host->found.count - DIFFERENCES_KEPT <= search->fewest) {
        matcher_compare_drawing(matcher, &host->snapshot->c64, dump, &host->found);
    }
    const size_t count = host->found.count - DIFFERENCES_KEPT;
    if (count < search->fewest || (count == search->fewest && distance < search->least_distance)) {
        search->nearest = host->playback.frame;
        search->fewest = count;
        search->least_distance = distance;
    }
    if (count == 0) {
        add_match(search, host->playback.frame);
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
static void play(struct search *search, const struct dump *dump, bool is_log)
{
    struct follower *const host = &search->host;
    size_t *const fallbacks = memory_new(search->count, sizeof *fallbacks);
    for (size_t at = 1; at < search->count; ++at) {
        fallbacks[at] = extend(search->hashes, fallbacks, fallbacks[at - 1], search->hashes[at]);
    }
    struct error fault;
    size_t matched = 0;
    do {
        const uint64_t hash = look_at_frame(search, dump);
        matched = is_log ? extend(search->hashes, fallbacks, matched, hash) : 0;
        if (matched > search->longest) {
            search->longest = matched;
            search->placing->frame = host->playback.frame + 1 - matched;
        }
    } while (matched < search->count && follower_go_to(host, host->playback.frame + 1, &fault) &&
             host->playback.frame - matched <= host->input_end);
    free(fallbacks);
}

static void tell_matches(const struct search *search)
{
    struct placing *const placing = search->placing;
    const bool is_one = search->run_count == 1 && search->runs[0].first == search->runs[0].last;
    placing->matches = cJSON_CreateArray();
    buffer_print(&placing->note, "the model matches it at frame%s", is_one ? "" : "s");
    for (size_t at = 0; at < search->run_count; ++at) {
        const struct frame_run run = search->runs[at];
        cJSON_AddItemToArray(
            placing->matches,
            cJSON_CreateDoubleArray((double[]){(double)run.first, (double)run.last}, 2));
        if (at < RUNS_TOLD) {
            buffer_print(&placing->note, "%s %" PRIu64, at > 0 ? "," : "", run.first);
        }
        if (at < RUNS_TOLD && run.last > run.first) {
            buffer_print(&placing->note, "-%" PRIu64, run.last);
        }
    }
    buffer_print(&placing->note, "%s", search->run_count > RUNS_TOLD ? " and more" : "");
}

static void conclude(const struct search *search, bool is_log)
{
    struct placing *const placing = search->placing;
    if (search->longest > 0) {
        buffer_print(&placing->note,
                     "the model matches the most of its start from frame %" PRIu64
                     " (--frame names another)",
                     placing->frame);
        return;
    }
    placing->frame = search->nearest;
    if (search->run_count > 0) {
        tell_matches(search);
    } else {
        buffer_print(
            &placing->note,
            "the model matches %s on none of frames 0-%" PRIu64 ": the nearest is %" PRIu64,
            is_log ? "its first dump" : "it", search->host.playback.frame - 1, search->nearest);
    }
}

bool placing_find(struct placing *placing, struct capture *capture, struct matcher *matcher,
                  struct error *error)
{
    struct search *const search = memory_new(1, sizeof *search);
    search->placing = placing;
    search->matcher = matcher;
    search->hashes = memory_new(MAX_DUMPS, sizeof *search->hashes);
    search->fewest = SIZE_MAX;
    struct capture_finding unused = {0};
    bool is_log = false;
    const bool ok =
        read_ahead(search, capture, &is_log, error) &&
        (!is_log || matcher->variable_count > 0 ||
         FAIL(error, STATUS_BAD_INPUT,
              "%s:%" PRIu64 ": the first dump has no field to tell its frame by: give --frame",
              capture->lines.path, capture->dump->line)) &&
        follower_open(&search->host, matcher->request, matcher->has_drawing, &unused, error);
    if (ok) {
        play(search, capture->dump, is_log);
        conclude(search, is_log);
        follower_close(&search->host, false, &(struct error){0});
    }
    capture_finding_free(&unused);
    free(search->hashes);
    free(search);
    return ok;
}
