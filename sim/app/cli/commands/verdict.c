#include <inttypes.h>
#include <stdlib.h>

#include "analysis/verdict/grading.h"
#include "app/cli/foreign_verdict.h"
#include "app/cli/reporting.h"
#include "app/cli/session.h"
#include "app/report/timing.h"
#include "base/file.h"
#include "subject/program.h"

struct options {
    const char *expect;
    struct number_option budget;
    const char *out;
    const char *on;
    const char *png;
};

static const struct option_spec options[] = {
    {"expect", OPTION_READ, "F", "grade against these values, as twin64 expect writes them",
     OWN(expect), .subjects = SUBJECT_C64_GAME},
    {"budget", OPTION_NUMBER, "CYCLES", "also fail if any frame but a load takes more", OWN(budget),
     .min = 1, .max = GRADING_NO_BUDGET, .subjects = SUBJECT_C64_GAME},
    {"out", OPTION_WRITE, "F.prg", "keep the self-grading PRG", OWN(out),
     .subjects = SUBJECT_C64_GAME},
    {"on", OPTION_TEXT, "TARGET", "where it runs (default: vice for a game, 6502 for a PRG)",
     OWN(on)},
    {"png", OPTION_WRITE, "F", "save a picture of the grade", OWN(png)},
    {0}};

static bool keep_prg(const struct session *session, const struct grading *grading, const char *path,
                     struct error *error)
{
    struct program program;
    if (!program_open(&program, &session->game, session->options.prg_path, error)) {
        return false;
    }
    const bool ok =
        program_add_grading(&program, &grading->block, error) &&
        file_write(path, program_file(&program)->bytes, program_file(&program)->size, error);
    program_close(&program);
    return ok;
}

static void print_values(struct result *result, const struct verdict_values *expected,
                         const struct grade *grade)
{
    cJSON *const values = cJSON_AddObjectToObject(result->details, "values");
    for (size_t at = 0; at < expected->count; ++at) {
        cJSON *const value = cJSON_AddObjectToObject(values, expected->names[at]);
        const int64_t actual = expected->values[at] > INT32_MAX
                                   ? (int64_t)(uint32_t)grade->values[at]
                                   : grade->values[at];
        cJSON_AddNumberToObject(value, "expected", (double)expected->values[at]);
        cJSON_AddNumberToObject(value, "actual", (double)actual);
        result_print(result, "  %-12s %6" PRId64, expected->names[at], actual);
        if (actual != expected->values[at]) {
            result_print(result, ", but %" PRId64 " is expected", expected->values[at]);
        }
        result_print(result, "\n");
    }
}

static void print_meter(struct result *result, const struct grade *grade, uint32_t budget)
{
    cJSON_AddNumberToObject(result->details, "worst", grade->worst);
    cJSON_AddNumberToObject(result->details, "median", grade->median);
    result_print(result, "  cycles: worst frame %" PRIu32 ", median %" PRIu32, grade->worst,
                 grade->median);
    if (budget != GRADING_NO_BUDGET) {
        cJSON_AddNumberToObject(result->details, "budget", budget);
        result_print(result, "; %s the budget of %" PRIu32,
                     grade->worst > budget ? "over" : "within", budget);
    }
    result_print(result, "\n");
    frame_counts_print(&grade->counts, &result->text);
    frame_counts_to_json(&grade->counts, result->details);
}

static struct result *add_result(struct report *report, const struct session *session,
                                 const struct target_type *type, const struct grade *grade)
{
    const bool is_green = grade->result == GRADE_PASS && grade->border == GREEN;
    struct result *const result =
        report_add(report, is_green ? OUTCOME_PASSED : OUTCOME_FAILED, grade->frames, "%s on %s",
                   session->game.name, type->name);
    cJSON_AddStringToObject(result->details, "game", session->game.name);
    reporting_name_model(result, session);
    cJSON_AddStringToObject(result->details, "model", model_timing(session->options.model).name);
    cJSON_AddStringToObject(result->details, "verdict", is_green ? "green" : "red");
    result_print(result, "%s: the verdict is %s after %" PRIu32 " frames on %s (%s)\n",
                 session->game.name, is_green ? "green (PASS)" : "red (FAIL)", grade->frames,
                 type->name, model_title(session->options.model));
    return result;
}

static bool run_graded(struct session *session, const struct target_type *type,
                       const struct grading *grading, uint32_t budget, struct report *report,
                       struct error *error)
{
    struct target_options graded = session->options;
    graded.grading = &grading->block;
    struct grade grade = {0};
    struct target *const target = target_open(type, &graded, error);
    bool ok = target != NULL && type->grade(target, &grade, error);
    if (ok) {
        struct result *const result = add_result(report, session, type, &grade);
        const char *const png = ((const struct options *)session->arguments->own)->png;
        print_values(result, &grading->expected, &grade);
        if (grade.has_meter) {
            print_meter(result, &grade, budget);
        } else {
            result_print(result, "  not judged: time, since the host has no cycles\n");
        }
        result_print(result, "  on: %s\n", target->description);
        cJSON_AddStringToObject(result->details, "on", target->description);
        result->screens[0] = memory_new(1, sizeof(struct picture));
        ok = type->picture(target, result->screens[0], error) &&
             (png == NULL || picture_write_png(result->screens[0], png, error));
    } else if (error->status == STATUS_FAILED) {
        grade.result = GRADE_FAIL;
        struct result *const result = add_result(report, session, type, &grade);
        result_print(result, "  at frame %" PRIu32 ", %s %s\n", grade.frames + (target != NULL),
                     type->name, error->message);
        cJSON_AddStringToObject(result->details, "fault", error->message);
        ok = true;
    }
    target_close(target);
    return ok;
}

/* A file of expected values is of one run: any second model is graded against the host's. */
static bool grade_models(struct session *session, const struct target_type *type,
                         struct report *report, struct error *error)
{
    const struct options *const own = session->arguments->own;
    const uint32_t limit = session_budget(session, own->budget);
    const uint32_t budget = limit != 0 ? limit : GRADING_NO_BUDGET;
    bool ok = session->models.count == 1 || (own->out == NULL && own->png == NULL) ||
              FAIL(error, STATUS_BAD_INPUT, "--%s is of one model: give --model pal or ntsc",
                   own->out != NULL ? "out" : "png");
    for (size_t at = 0; ok && at < session->models.count; ++at) {
        struct grading grading;
        session->options.model = session->models.items[at];
        ok = grading_make(&grading, &session->options, &session->plan, at == 0 ? own->expect : NULL,
                          budget, error) &&
             (own->out == NULL || keep_prg(session, &grading, own->out, error)) &&
             run_graded(session, type, &grading, budget, report, error);
        free(grading.block.bytes);
    }
    return ok;
}

static bool grade_foreign(struct session *session, struct error *error)
{
    const struct arguments *const arguments = session->arguments;
    const struct options *const own = arguments->own;
    const struct target_type *const type = session_find_target(session, own->on, NULL, error);
    struct reporting reporting;
    bool ok = reporting_begin(&reporting, arguments, error) && type != NULL &&
              session_read_input_if_any(session, error);
    for (size_t at = 0; ok && at < session->models.count; ++at) {
        session->options.model = session->models.items[at];
        ok = foreign_verdict_run(session, type, own->png, &reporting.report, error);
    }
    return reporting_end(&reporting, session_close(session, ok, error), error);
}

static bool verdict(const struct arguments *arguments, struct error *error)
{
    const struct options *const own = arguments->own;
    struct session session;
    if (!session_open_subject(&session, arguments, arguments->operands[0], error)) {
        return false;
    }
    if (session.options.game == NULL) {
        return grade_foreign(&session, error);
    }
    if (!session_read_input(&session, error)) {
        return session_close(&session, false, error);
    }
    struct reporting reporting;
    const struct target_type *const type =
        session_find_target(&session, own->on, "emulator", error);
    bool ok = reporting_begin(&reporting, arguments, error) && type != NULL &&
              (type != &host_target || !own->budget.is_given ||
               FAIL(error, STATUS_BAD_INPUT,
                    "the host has no cycles: --budget needs --on 6502 or --on vice")) &&
              grade_models(&session, type, &reporting.report, error);
    ok = session_close(&session, ok, error);
    return reporting_end(&reporting, ok, error);
}

const struct command verdict_command = {
    .name = "verdict",
    .operands = "GAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Make a PRG that plays a script and grades itself, or take one, and run it",
    .examples = "twin64 verdict rooms\n"
                "twin64 verdict test.prg --frames 500\n"
                "twin64 verdict rooms --model ntsc --budget 17095 --out rooms-test.prg",
    .options = {options, input_options, game_options, emulator_options, json_option,
                report_file_options},
    .own_size = sizeof(struct options),
    .subjects = SUBJECT_C64_PROGRAMS,
    .models = MAY_RUN_BOTH_MODELS,
    .run = verdict};
