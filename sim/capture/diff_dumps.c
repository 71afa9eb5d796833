/* The host against dumps of memory. */
#include <inttypes.h>
#include <stdlib.h>

#include "capture/diff.h"
#include "capture/placing.h"

static void locate(const struct capture *capture, struct error *error)
{
    if (capture->dump->line > 0) {
        error_prefix(error, "%s:%" PRIu64 ": ", capture->lines.path, capture->dump->line);
    } else {
        error_prefix(error, "%s: ", capture->lines.path);
    }
}

/* Passes over any dumps of other things that come first. */
static bool find_first(struct capture *capture, struct matcher *matcher, struct error *error)
{
    const struct map *const map = matcher->map;
    const struct extent first = capture->dump->shape.extents[0];
    struct error nothing;
    struct buffer hint = {0};
    if (map->count > 0) {
        buffer_print(&hint, "%s is at $%04X by %s", map->variables[0].column.name,
                     map->variables[0].addresses[0],
                     matcher->request->labels->path ? matcher->request->labels->path : "the map");
    } else {
        buffer_print(&hint, "no label has a field's name");
    }
    error_set(&nothing, STATUS_BAD_INPUT,
              "the dump of $%04X-$%04X covers no field of %s (%s). Another program's needs its "
              "--labels and a --map%s",
              (unsigned)first.first, (unsigned)first.end - 1, matcher->request->options->game->name,
              (const char *)hint.bytes,
              capture->kind == CAPTURE_SAVED ? ", and a raw file its address, as in FILE@15f5"
                                             : "");
    locate(capture, &nothing);
    free(hint.bytes);
    while (!matcher_fit(matcher, capture->dump)) {
        if (!capture_next_dump(capture, error)) {
            *error = capture->failed ? *error : nothing;
            return false;
        }
    }
    return true;
}

static bool compare_dumps(struct follower *follower, struct capture *capture,
                          struct matcher *matcher, uint64_t first_frame, struct error *error)
{
    const struct dump *const dump = capture->dump;
    const uint64_t first_offset = dump->offset;
    do {
        const uint64_t frame = first_frame + dump->offset - first_offset;
        if (follower_is_past_end(follower, frame)) {
            return true;
        }
        if (!matcher_fit(matcher, dump)) {
            continue;
        }
        if (!follower_go_to(follower, frame, error)) {
            if (!follower->playback.failed) {
                locate(capture, error);
            }
            return false;
        }
        matcher_compare(matcher, follower, dump);
        if (follower_count(follower)) {
            buffer_print(&follower->blame, "the dump is %s", capture->lines.path);
            if (dump->line > 0) {
                buffer_print(&follower->blame, ":%" PRIu64, dump->line);
            }
            matcher_explain(matcher, follower, dump);
        }
    } while (!follower_is_done(follower) && capture_next_dump(capture, error));
    return !capture->failed;
}

static bool compare_from(struct placing *placing, struct capture *capture, struct matcher *matcher,
                         struct capture_finding *finding, struct error *error)
{
    struct follower follower;
    if (!follower_open(&follower, matcher->request, true, finding, error)) {
        return false;
    }
    list_add(&follower.description, "%s", capture_kind_name(capture));
    bool ok = compare_dumps(&follower, capture, matcher, placing->frame, error);
    matcher_tell(matcher, &follower);
    if (matcher->most_unread > 0 && capture->kind != CAPTURE_SNAPSHOT) {
        list_add(&follower.left_out, "%zu other byte%s in the dump", matcher->most_unread,
                 matcher->most_unread == 1 ? "" : "s");
    }
    ok = follower_close(&follower, ok, error);
    if (placing->note.size > 0) {
        char *const description = finding->comparison.description;
        finding->comparison.description =
            memory_printf("%s; %s", description, (const char *)placing->note.bytes);
        free(description);
    }
    return ok;
}

bool diff_with_dumps(const struct capture_request *request, struct capture *capture,
                     struct capture_finding *finding, struct error *error)
{
    struct map map;
    if (!map_make(&map, &request->map, request->labels, request->options->game, error)) {
        map_free(&map);
        return false;
    }
    struct matcher *const matcher = matcher_new(&map, request);
    struct placing placing = {.frame = request->frame};
    const bool ok = find_first(capture, matcher, error) &&
                    (request->has_frame || placing_find(&placing, capture, matcher, error)) &&
                    compare_from(&placing, capture, matcher, finding, error);
    finding->start_frame = placing.frame;
    finding->matches = placing.matches;
    free(placing.note.bytes);
    matcher_free(matcher);
    map_free(&map);
    return ok;
}
