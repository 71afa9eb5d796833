#include "app/cli/foreign_verdict.h"

#include <inttypes.h>

#include "app/cli/reporting.h"
#include "target/playback.h"

struct outcome_seen {
    struct foreign_verdict verdict;
    uint64_t frame; /* of the write that decides, or else the last */
};

/* A grade is in ordinary RAM, and may yet change, so only a status ends the run early. */
static bool play(struct playback *playback, struct outcome_seen *seen, struct error *error)
{
    while (!seen->verdict.has_status && playback_next(playback, error)) {
        const struct snapshot *const snapshot =
            playback->target->type->read(playback->target, error);
        if (snapshot == NULL) {
            return false;
        }
        if (snapshot->verdict->has_status || !verdict_has_grade(snapshot->verdict) ||
            snapshot->verdict->grade != seen->verdict.grade) {
            *seen = (struct outcome_seen){*snapshot->verdict, playback->frame};
        }
    }
    if (!playback->failed) {
        return true;
    }
    /* A test may well end by jamming, in the very scan of its verdict. */
    struct error ignored;
    const struct snapshot *const last = playback->target->type->read(playback->target, &ignored);
    seen->frame = playback->frame;
    seen->verdict = last != NULL ? *last->verdict : seen->verdict;
    return seen->verdict.has_status;
}

static struct result *add_result(struct report *report, const struct playback *playback,
                                 const char *name, const struct outcome_seen *seen,
                                 const struct error *fault)
{
    const struct foreign_verdict *const verdict = &seen->verdict;
    const char *const on = playback->target->type->name;
    const bool is_green = fault == NULL && (verdict->has_status ? verdict->status == 0
                                                                : verdict->grade == GRADE_PASS);
    struct result *const result = report_add(report, is_green ? OUTCOME_PASSED : OUTCOME_FAILED,
                                             seen->frame, "%s on %s", name, on);
    cJSON_AddStringToObject(result->details, "game", name);
    cJSON_AddStringToObject(result->details, "verdict", is_green ? "green" : "red");
    cJSON_AddStringToObject(result->details, "on", playback->target->description);
    result_print(result, "%s: the verdict is %s after %" PRIu64 " frames on %s\n", name,
                 is_green ? "green (PASS)" : "red (FAIL)", seen->frame, on);
    if (fault != NULL) {
        result_print(result, "  %s %s\n", on, fault->message);
        cJSON_AddStringToObject(result->details, "fault", fault->message);
    } else if (verdict->has_status) {
        result_print(result, "  it wrote $%02X to $D7FF\n", verdict->status);
    } else if (verdict_has_grade(verdict)) {
        result_print(result, "  it left %d at $02FF\n", verdict->grade);
    } else {
        result_print(result,
                     "  it gave none: no write to $D7FF, and no 1 or 2 at $02FF. If it needs "
                     "longer, raise --frames\n");
    }
    result_print(result, "  on: %s\n", playback->target->description);
    return result;
}

bool foreign_verdict_run(struct session *session, const struct target_type *type, const char *png,
                         struct report *report, struct error *error)
{
    struct playback playback;
    struct outcome_seen seen = {0};
    session->options.draws = false;
    if (!playback_open_on(&playback, type, &session->options, &session->plan, error)) {
        return false;
    }
    const bool has_ended = play(&playback, &seen, error);
    bool ok = has_ended || error->status == STATUS_FAILED;
    if (ok) {
        struct result *const result = add_result(
            report, &playback, subject_name_of(&session->options), &seen, has_ended ? NULL : error);
        reporting_name_model(result, session);
        result->screens[0] = memory_new(1, sizeof(struct picture));
        ok = playback.target->type->picture(playback.target, result->screens[0], error) &&
             (png == NULL || picture_write_png(result->screens[0], png, error));
    }
    playback_close(&playback);
    return ok;
}
