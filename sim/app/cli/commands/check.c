#include <stdlib.h>
#include <string.h>

#include "analysis/check/check.h"
#include "app/cli/reporting.h"
#include "app/report/diagnostics.h"

#define MAX_PICTURES 40 /* in a report */

struct options {
    struct text_list on;
    const char *expect;
};

static const struct option_spec options[] = {
    {"on", OPTION_TEXT, "TARGET", "where it runs (default: 6502)", OWN(on), .repeats = true},
    {"expect", OPTION_READ, "F",
     "grade the verdict against these values, as twin64 expect writes them", OWN(expect),
     .subjects = SUBJECT_C64_GAME},
    {0}};

struct grader {
    struct session session;
    struct reporting reporting;
    struct checks checks;
    const struct target_type *on;
    bool is_run[MODEL_COUNT];
    struct shot shots[MODEL_COUNT];
    struct error faults[MODEL_COUNT]; /* the game's own, where it had one */
    size_t picture_count;
};

static bool is_wanted(const struct grader *grader, const struct check *check, enum model model)
{
    const struct model_list *const models = &grader->session.models;
    return check->is_for[model] && (models->items[0] == model || models->count == MODEL_COUNT);
}

/* A `same` check needs both models, whichever --model names. */
static bool take_shots(struct grader *grader, struct error *error)
{
    const struct arguments *const arguments = grader->session.arguments;
    const struct shot_options how = {
        grader->on, grader->checks.is_graded, ((const struct options *)arguments->own)->expect,
        grader->session.options.game == NULL && grader->checks.is_graded &&
            !arguments->shared.frames.is_given};
    if (how.expect_path != NULL && !how.is_graded) {
        return FAIL(error, STATUS_BAD_INPUT, "--expect grades a verdict, and the file checks none");
    }
    struct target_options one = grader->session.options;
    for (enum model model = 0; model < MODEL_COUNT; ++model) {
        struct error *const fault = &grader->faults[model];
        grader->is_run[model] = false;
        for (size_t at = 0; at < grader->checks.count; ++at) {
            const struct check *const check = &grader->checks.items[at];
            grader->is_run[model] |= check->type == CHECK_SAME || is_wanted(grader, check, model);
        }
        one.model = model;
        if (!grader->is_run[model] ||
            shot_take(&grader->shots[model], &one, &grader->session.plan, &how, fault)) {
            fault->status = STATUS_OK;
        } else if (fault->status != STATUS_FAILED) {
            *error = *fault;
            return false;
        }
    }
    return true;
}

static enum outcome evaluate(const struct grader *grader, const struct check *check,
                             enum model model, struct buffer *why)
{
    for (enum model needed = 0; needed < MODEL_COUNT; ++needed) {
        if (needed != model && check->type != CHECK_SAME) {
            continue;
        }
        if (grader->faults[needed].status != STATUS_OK) {
            buffer_print(why, "%s", grader->faults[needed].message);
            return OUTCOME_FAILED;
        }
    }
    return check_evaluate(check, model, grader->shots, why);
}

static void add_picture(struct grader *grader, struct result *result, const struct check *check,
                        enum model model)
{
    enum {
        MARGIN = 2 /* so that the mark hides nothing of what it is about */
    };
    const size_t side = result->screens[0] != NULL;
    const struct box box = check->boxes[model];
    if (grader->faults[model].status == STATUS_OK && grader->picture_count++ < MAX_PICTURES) {
        result->screens[side] = memory_new(1, sizeof(struct picture));
        *result->screens[side] = grader->shots[model].picture;
        result->marks[side] = (struct box){box.x - MARGIN, box.y - MARGIN, box.width + 2 * MARGIN,
                                           box.height + 2 * MARGIN};
    }
}

static void add_result(struct grader *grader, const struct check *check, enum model model)
{
    const bool is_of_both = check->type == CHECK_SAME;
    const char *const models = is_of_both ? "pal and ntsc" : model_timing(model).name;
    struct buffer why = {0};
    const enum outcome outcome = evaluate(grader, check, model, &why);
    struct result *const result =
        report_add(&grader->reporting.report, outcome, grader->shots[model].frames, "%s (%s, %s)",
                   check->name, models, grader->on->name);
    result_print(result, "%-10s %s\n", outcome_name(outcome), result->name);
    for (const char *line = (const char *)why.bytes; line != NULL; line = strchr(line, '\n')) {
        line += *line == '\n';
        result_print(result, "%10s   %.*s\n", "", (int)strcspn(line, "\n"), line);
    }
    cJSON_AddStringToObject(result->details, "check", check->name);
    cJSON_AddStringToObject(result->details, "type", check_type_names[check->type]);
    cJSON_AddStringToObject(result->details, "model", models);
    cJSON_AddStringToObject(result->details, "on", grader->shots[model].description);
    if (why.size > 0) {
        cJSON_AddStringToObject(result->details, "message", (const char *)why.bytes);
    }
    if (outcome == OUTCOME_FAILED || check->type == CHECK_VERDICT) {
        add_picture(grader, result, check, model);
    }
    if (outcome == OUTCOME_FAILED && is_of_both) {
        add_picture(grader, result, check, MODEL_NTSC);
    }
    free(why.bytes);
}

static bool grade_on(struct grader *grader, const char *on, struct error *error)
{
    struct report *const report = &grader->reporting.report;
    grader->on = session_find_target(&grader->session, on, NULL, error);
    if (grader->on == NULL || !take_shots(grader, error)) {
        return false;
    }
    for (size_t at = 0; at < grader->checks.count; ++at) {
        const struct check *const check = &grader->checks.items[at];
        for (enum model model = 0; model < MODEL_COUNT; ++model) {
            if (check->type == CHECK_SAME ? model == MODEL_PAL : is_wanted(grader, check, model)) {
                add_result(grader, check, model);
            }
        }
    }
    report->frames = grader->shots[grader->is_run[MODEL_PAL] ? MODEL_PAL : MODEL_NTSC].frames;
    reporting_show(&grader->reporting);
    return true;
}

static bool grade(struct grader *grader, const char *path, struct error *error)
{
    const struct arguments *const arguments = grader->session.arguments;
    const struct report *const report = &grader->reporting.report;
    const struct json_file file = {path, json_read(path, error)};
    bool ok = file.root != NULL && checks_read(&grader->checks, &file, error) &&
              (grader->session.options.game == NULL && grader->checks.is_graded
                   ? session_read_input_if_any
                   : session_read_input)(&grader->session, error);
    if (ok && grader->checks.ignored.size > 0) {
        print_diagnostic(stderr, "twin64: %s: these keys are unknown, and are ignored: %s", path,
                         (const char *)grader->checks.ignored.bytes);
    }
    const struct text_list *const on = &((const struct options *)arguments->own)->on;
    for (size_t n = 0; ok && (n == 0 || n < on->count); ++n) {
        ok = grade_on(grader, on->items[n], error);
    }
    const size_t not_judged = report_count(report, OUTCOME_NOT_JUDGED);
    if (ok && grader->reporting.shows_text) {
        printf("%s: %zu passed, %zu failed, %zu not judged\n",
               subject_name_of(&grader->session.options), report_count(report, OUTCOME_PASSED),
               report_count(report, OUTCOME_FAILED), not_judged);
    }
    checks_free(&grader->checks);
    cJSON_Delete(file.root);
    if (ok && report->count == 0) {
        return FAIL(error, STATUS_BAD_INPUT, "%s has no check for that model", path);
    }
    return ok && (not_judged == 0 || report_has_failure(report) ||
                  FAIL(error, STATUS_BAD_INPUT,
                       "%s: the host could not judge %zu of the checks: use --on 6502 or --on vice",
                       path, not_judged));
}

static bool check(const struct arguments *arguments, struct error *error)
{
    struct grader *const grader = memory_new(1, sizeof *grader);
    bool ok = reporting_begin(&grader->reporting, arguments, error) &&
              session_open_subject(&grader->session, arguments, arguments->operands[0], error) &&
              session_close(&grader->session, grade(grader, arguments->operands[1], error), error);
    ok = reporting_end(&grader->reporting, ok, error);
    free(grader);
    return ok;
}

const struct command check_command = {
    .name = "check",
    .operands = "GAME F.json",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "Grade a file of screen checks, on PAL and NTSC",
    .examples = "twin64 check rooms checks.json\n"
                "twin64 check test.prg expect.json\n"
                "twin64 check rooms checks.json --on 6502 --on vice --junit checks.xml",
    .options = {options, input_options, game_options, emulator_options, foreign_options,
                json_option, report_file_options},
    .own_size = sizeof(struct options),
    .subjects = SUBJECT_C64_PROGRAMS,
    .models = RUNS_BOTH_MODELS,
    .run = check};
