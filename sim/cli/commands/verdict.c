#include <inttypes.h>
#include <stdlib.h>

#include "base/file.h"
#include "cli/reporting.h"
#include "cli/session.h"
#include "program/program.h"
#include "verdict/grading.h"

static const struct option_spec options[] = {
    {"expect", OPTION_READ, "F",
     .help = "grade against these values, as twin64 expect writes them"},
    {"budget", OPTION_NUMBER, "CYCLES", "also fail if any frame takes more", .min = 1,
     .max = GRADING_NO_BUDGET},
    {"out", OPTION_WRITE, "F.prg", .help = "keep the self-grading PRG"},
    {"on", OPTION_TEXT, "TARGET", .help = "where it runs (default: vice)"},
    {"png", OPTION_WRITE, "F", .help = "save a picture of the grade"},
    {0}};

static bool keep_prg(const struct session *session, const struct grading *grading, const char *path,
                     struct error *error)
{
    struct program program;
    if (!program_open(&program, &session->game, session->options.prg_path, error)) {
        return false;
    }
    const bool ok = program_add_grading(&program, &grading->block, error) &&
                    file_write(path, program.prg.bytes, program.prg.size, error);
    program_close(&program);
    return ok;
}

static void tell_values(struct result *result, const struct verdict_values *expected,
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

static void tell_meter(struct result *result, const struct grade *grade, uint32_t budget)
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
}

static struct result *add_result(struct report *report, const struct session *session,
                                 const struct target_type *type, const struct grade *grade)
{
    const bool is_green = grade->result == GRADE_PASS && grade->border == GREEN;
    struct result *const result =
        report_add(report, is_green ? OUTCOME_PASSED : OUTCOME_FAILED, grade->frames, "%s on %s",
                   session->game.name, type->name);
    cJSON_AddStringToObject(result->details, "game", session->game.name);
    cJSON_AddStringToObject(result->details, "verdict", is_green ? "green" : "red");
    result_print(result, "%s: the verdict is %s after %" PRIu32 " frames on %s\n",
                 session->game.name, is_green ? "green (PASS)" : "red (FAIL)", grade->frames,
                 type->name);
    return result;
}

static bool run_graded(struct session *session, const struct target_type *type,
                       const struct grading *grading, uint32_t budget, struct report *report,
                       struct error *error)
{
    struct disk disk;
    disk_copy(&disk, &session->disk);
    struct target_options graded = session->options;
    graded.grading = &grading->block;
    graded.disk = &disk;
    struct grade grade = {0};
    struct target *const target = type->open(&graded, error);
    bool ok = target != NULL && type->grade(target, &grade, error);
    if (ok) {
        struct result *const result = add_result(report, session, type, &grade);
        const char *const png = arguments_text(session->arguments, "png");
        tell_values(result, &grading->expected, &grade);
        if (grade.has_meter) {
            tell_meter(result, &grade, budget);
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
    disk_close(&disk);
    return ok;
}

static bool suits_target(const struct arguments *arguments, const struct target_type *type,
                         struct error *error)
{
    return type != &host_target ||
           (!arguments_has(arguments, "budget") && !arguments_has(arguments, "prg")) ||
           FAIL(error, STATUS_BAD_INPUT,
                "the host runs no PRG and has no cycles: --prg and --budget need --on 6502 or --on "
                "vice");
}

static bool verdict(const struct arguments *arguments, struct error *error)
{
    const char *const on = arguments_text(arguments, "on");
    const char *const out = arguments_text(arguments, "out");
    const uint32_t budget = (uint32_t)arguments_number(arguments, "budget", GRADING_NO_BUDGET);
    struct session session;
    if (!session_open(&session, arguments, arguments->operands[0], error)) {
        return false;
    }
    struct reporting reporting;
    struct grading grading = {0};
    const struct target_type *const type = target_find(&session.game, on ? on : "emulator", error);
    bool ok = reporting_begin(&reporting, arguments, error) && type != NULL &&
              suits_target(arguments, type, error) &&
              grading_make(&grading, &session.options, &session.plan,
                           arguments_text(arguments, "expect"), budget, error) &&
              (out == NULL || keep_prg(&session, &grading, out, error)) &&
              run_graded(&session, type, &grading, budget, &reporting.report, error);
    free(grading.block.bytes);
    ok = session_close(&session, ok, error);
    return reporting_end(&reporting, ok, error);
}

const struct command verdict_command = {
    .name = "verdict",
    .operands = "GAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Make a PRG that plays a script and grades itself, and run it",
    .examples = "twin64 verdict rooms\n"
                "twin64 verdict rooms --model ntsc --budget 17095 --out rooms-test.prg",
    .options = {options, input_options, game_options, emulator_options, report_options},
    .run = verdict};
