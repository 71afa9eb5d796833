#include <inttypes.h>
#include <stdlib.h>

#include "analysis/verdict/grading.h"
#include "app/cli/reporting.h"
#include "app/report/timing.h"
#include "base/file.h"
#include "subject/program.h"
#include "target/playback.h"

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
    if (grade->wrong_bank != 0) {
        cJSON_AddNumberToObject(result->details, "wrong_bank", grade->wrong_bank);
        result_print(result,
                     "  from frame %" PRIu32 ", $DD00 selects another VIC bank than the game's\n",
                     grade->wrong_bank);
    }
    frame_counts_print(&grade->counts, &result->text);
    frame_counts_to_json(&grade->counts, result->details);
}

static struct result *add_result(struct report *report, const struct session *session,
                                 const struct target_type *type, bool is_green, uint64_t frames)
{
    const char *const name = subject_name_of(&session->options);
    struct result *const result = report_add(report, is_green ? OUTCOME_PASSED : OUTCOME_FAILED,
                                             frames, "%s on %s", name, type->name);
    reporting_name_model(result, session);
    cJSON_AddStringToObject(result->details, "game", name);
    cJSON_AddStringToObject(result->details, "model", model_timing(session->options.model).name);
    cJSON_AddStringToObject(result->details, "verdict", is_green ? "green" : "red");
    result_print(result, "%s: the verdict is %s after %" PRIu64 " frames on %s (%s)\n", name,
                 is_green ? "green (PASS)" : "red (FAIL)", frames, type->name,
                 model_title(session->options.model));
    return result;
}

/* Ends a result with the machine that it ran on, and its picture. */
static bool add_machine(struct result *result, const struct session *session, struct target *target,
                        struct error *error)
{
    const char *const png = ((const struct options *)session->arguments->own)->png;
    result_print(result, "  on: %s\n", target->description);
    cJSON_AddStringToObject(result->details, "on", target->description);
    result->screens[0] = memory_new(1, sizeof(struct picture));
    return target->type->picture(target, result->screens[0], error) &&
           (png == NULL || picture_write_png(result->screens[0], png, error));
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
        struct result *const result =
            add_result(report, session, type, grade.result == GRADE_PASS && grade.border == GREEN,
                       grade.frames);
        print_values(result, &grading->expected, &grade);
        if (grade.has_meter) {
            print_meter(result, &grade, budget);
        } else {
            result_print(result, "  not judged: time, since the host has no cycles\n");
        }
        ok = add_machine(result, session, target, error);
    } else if (error->status == STATUS_FAILED) {
        struct result *const result = add_result(report, session, type, false, grade.frames);
        result_print(result, "  at frame %" PRIu32 ", %s %s\n", grade.frames + (target != NULL),
                     type->name, error->message);
        cJSON_AddStringToObject(result->details, "fault", error->message);
        ok = true;
    }
    target_close(target);
    return ok;
}

static bool grade_game(struct session *session, const struct target_type *type, const char *expect,
                       struct report *report, struct error *error)
{
    const struct options *const own = session->arguments->own;
    const uint32_t limit = session_budget(session, own->budget);
    const uint32_t budget = limit != 0 ? limit : GRADING_NO_BUDGET;
    struct grading grading;
    const bool ok =
        grading_make(&grading, &session->options, &session->plan, expect, budget, error) &&
        (own->out == NULL || keep_prg(session, &grading, own->out, error)) &&
        run_graded(session, type, &grading, budget, report, error);
    free(grading.block.bytes);
    return ok;
}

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

/* For a program that twin64 did not build, and that grades itself. */
static bool grade_foreign(struct session *session, const struct target_type *type,
                          struct report *report, struct error *error)
{
    struct playback playback;
    struct outcome_seen seen = {0};
    const struct foreign_verdict *const said = &seen.verdict;
    session->options.draws = false;
    if (!playback_open_on(&playback, type, &session->options, &session->plan, error)) {
        return false;
    }
    const bool has_ended = play(&playback, &seen, error);
    bool ok = has_ended || error->status == STATUS_FAILED;
    if (ok) {
        const bool is_green =
            has_ended && (said->has_status ? said->status == 0 : said->grade == GRADE_PASS);
        struct result *const result = add_result(report, session, type, is_green, seen.frame);
        if (!has_ended) {
            result_print(result, "  %s %s\n", type->name, error->message);
            cJSON_AddStringToObject(result->details, "fault", error->message);
        } else if (said->has_status) {
            result_print(result, "  it wrote $%02X to $D7FF\n", said->status);
        } else if (verdict_has_grade(said)) {
            result_print(result, "  it left %d at $02FF\n", said->grade);
        } else {
            result_print(result,
                         "  it gave none: no write to $D7FF, and no 1 or 2 at $02FF. If it needs "
                         "longer, raise --frames\n");
        }
        ok = add_machine(result, session, playback.target, error);
    }
    playback_close(&playback);
    return ok;
}

/* A file of expected values is of one run: any second model is graded against the host's. */
static bool grade_models(struct session *session, struct report *report, struct error *error)
{
    const struct options *const own = session->arguments->own;
    const bool is_game = session->options.game != NULL;
    const struct target_type *const type = session_find_target(session, own->on, "emulator", error);
    if (type == &host_target && own->budget.is_given) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "the host has no cycles: --budget needs --on 6502 or --on vice");
    }
    if (session->models.count > 1 && (own->out != NULL || own->png != NULL)) {
        return FAIL(error, STATUS_BAD_INPUT, "--%s is of one model: give --model pal or ntsc",
                    own->out != NULL ? "out" : "png");
    }
    bool ok =
        type != NULL && (is_game ? session_read_input : session_read_input_if_any)(session, error);
    for (size_t at = 0; ok && at < session->models.count; ++at) {
        session->options.model = session->models.items[at];
        ok = is_game ? grade_game(session, type, at == 0 ? own->expect : NULL, report, error)
                     : grade_foreign(session, type, report, error);
    }
    return ok;
}

static bool verdict(const struct arguments *arguments, struct error *error)
{
    struct reporting reporting;
    struct session session;
    const bool ok =
        reporting_begin(&reporting, arguments, error) &&
        session_open_subject(&session, arguments, arguments->operands[0], error) &&
        session_close(&session, grade_models(&session, &reporting.report, error), error);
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
