/* What a finished comparison has covered, and whether that is enough. */
#include <inttypes.h>

#include "analysis/compare/builds.h"
#include "analysis/compare/comparison.h"
#include "target/file/file.h"

void comparison_add_scope(struct comparison *comparison, const struct comparison_request *request,
                          const struct comparer *comparer)
{
    struct scope *const scope = &comparison->scope;
    const struct recording *const file = comparer->sides[1]->recording;
    if (comparer->options.compares_machines) {
        machines_add_scope(scope);
    } else if (comparer->options.builds != NULL) {
        builds_add_scope(comparer->options.builds, comparison->frames, scope);
    } else if (comparer->partial == NULL) {
        snapshots_add_scope(comparer->options.compares_display, comparer->snapshots[0], scope);
    } else {
        if (comparer->joy_frames > 0) {
            scope_add(scope, comparer->joy_frames, "joy");
        }
        partial_add_scope(comparer->partial, comparison->sides, scope);
        if (comparer->playback != NULL && (file == NULL || file->kind == SUBJECT_DUMP)) {
            overlay_add_scope(&comparer->partial->overlay, scope);
        }
    }
    for (size_t side = 0; side < 2; ++side) {
        const uint64_t lone = comparer->lone_rows[side];
        if (comparer->sides[side]->left_out.size > 0) {
            scope_add(scope, 0, "%s", (const char *)comparer->sides[side]->left_out.bytes);
        }
        if (lone > 0) {
            scope_add(scope, 0, "%" PRIu64 " row%s that only %s has", lone, lone == 1 ? "" : "s",
                      comparison->sides[side]);
        }
    }
    if (comparer->is_cut) {
        scope_add(scope, 0, "what follows frame %" PRIu64, request->last_frame);
    }
    if (comparer->partial != NULL && request->picture_interval != 0) {
        scope_add(scope, 0, "pixels");
    }
}

static bool has_compared_a_field(const struct comparer *comparer)
{
    const struct partial *const partial = comparer->partial;
    for (size_t at = 0; partial != NULL && at < partial->count; ++at) {
        if (partial->pairings[at].frames > 0 && !partial->pairings[at].ours.is_input) {
            return true;
        }
    }
    return partial == NULL || partial->overlay.view.bank != NULL;
}

/* Comparing nothing is an error and never a pass, and so is comparing less than was asked. */
bool comparison_check_extent(const struct comparison *comparison,
                             const struct comparison_request *request,
                             const struct comparer *comparer, struct error *error)
{
    const uint64_t wanted = request->last_frame;
    const char *const *const names = comparison->sides;
    if (comparison->divergent_frames > 0) {
        return true;
    }
    if (request->sides[1].file == NULL) {
        return comparison->frames > 0 ||
               (comparison->ending != ENDING_NONE && comparison->ending != ENDING_SILENT) ||
               FAIL(error, STATUS_BAD_INPUT, "the input has no frames, so nothing was compared");
    }
    if (comparison->frames == 0 || !has_compared_a_field(comparer)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s has no frame with a field that %s has too%s, so nothing was compared",
                    names[1], names[0], wanted != 0 ? ", within --frames" : "");
    }
    const bool is_search = request->frame_choice == FRAME_ANY && comparison->frames == 1;
    return comparison->last_frame >= wanted || is_search ||
           (comparer->is_cut && !comparer->has_passed_blank) ||
           FAIL(error, STATUS_BAD_INPUT,
                "--frames asks for %" PRIu64
                ", but %s and %s have nothing to compare after frame %" PRIu64,
                wanted, names[0], names[1], comparison->last_frame);
}
