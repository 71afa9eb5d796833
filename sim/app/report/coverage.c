#include "app/report/coverage.h"

#include <inttypes.h>

#include "base/text.h"

#define RUNS_LISTED 6

static char *list_scope(const struct comparison *comparison, bool was_compared)
{
    struct buffer list = {0};
    for (size_t at = 0; at < comparison->scope.count; ++at) {
        const struct scope_item *const item = &comparison->scope.items[at];
        if ((item->frames > 0) != was_compared) {
            continue;
        }
        buffer_list(&list, "%s", item->name);
        if (was_compared && item->frames < comparison->frames) {
            buffer_print(&list, " (on %" PRIu64 " of %" PRIu64 ")", item->frames,
                         comparison->frames);
        }
    }
    return (char *)list.bytes;
}

char *coverage_compared(const struct comparison *comparison)
{
    return list_scope(comparison, true);
}

char *coverage_left_out(const struct comparison *comparison)
{
    return list_scope(comparison, false);
}

static void print_matches(const struct alignment *alignment, struct buffer *text)
{
    const struct frame_run *const runs = alignment->runs;
    const bool is_one = alignment->run_count == 1 && runs[0].first == runs[0].last;
    buffer_print(text, "; the model matches it at frame%s", is_one ? "" : "s");
    for (size_t at = 0; at < alignment->run_count && at < RUNS_LISTED; ++at) {
        buffer_print(text, "%s %" PRIu64, at > 0 ? "," : "", runs[at].first);
        if (runs[at].last > runs[at].first) {
            buffer_print(text, "-%" PRIu64, runs[at].last);
        }
    }
    buffer_print(text, "%s", alignment->run_count > RUNS_LISTED ? " and more" : "");
}

static void print_alignment(const struct alignment *alignment, struct buffer *text)
{
    if (alignment->kind == ALIGNED_AT_END) {
        buffer_print(text, ", the input's last (--frame names another)");
    }
    if (alignment->start_up_dumps > 0) {
        buffer_print(text, "; %zu dump%s from before the game started %s passed over",
                     alignment->start_up_dumps, plural_of(alignment->start_up_dumps),
                     alignment->start_up_dumps == 1 ? "was" : "were");
    }
    if (alignment->kind == ALIGNED_BY_LOG) {
        buffer_print(text,
                     "; the model matches the most of its start from frame %" PRIu64
                     " (--frame names another)",
                     alignment->frame);
    } else if (alignment->run_count > 0) {
        print_matches(alignment, text);
    } else if (alignment->kind != ALIGNED_AS_GIVEN) {
        buffer_print(
            text, "; the model matches %s on none of frames 0-%" PRIu64 ": the nearest is %" PRIu64,
            alignment->is_log ? "its first dump" : "it", alignment->last_searched,
            alignment->nearest);
    }
}

char *coverage_description(const struct comparison *comparison)
{
    struct buffer text = {0};
    buffer_print(&text, "%s%s", comparison->description,
                 comparison->has_played_recorded_input ? " played from its own input" : "");
    if (comparison->is_partial && comparison->has_model && comparison->frames > 0) {
        const bool is_one = comparison->first_frame == comparison->last_frame;
        buffer_list(&text, "frame%s %" PRIu64, is_one ? "" : "s", comparison->first_frame);
        if (!is_one) {
            buffer_print(&text, "-%" PRIu64, comparison->last_frame);
        }
    }
    if (comparison->last_frame > comparison->input_end) {
        buffer_list(&text, "with no input after the script's end at frame %" PRIu64,
                    comparison->input_end);
    }
    if (comparison->alignment != NULL) {
        print_alignment(comparison->alignment, &text);
    }
    return (char *)text.bytes;
}
