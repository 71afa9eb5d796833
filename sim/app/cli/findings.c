#include "app/cli/findings.h"

#include <inttypes.h>
#include <stdlib.h>

#include "app/cli/programs.h"
#include "app/report/divergence.h"
#include "app/report/programs.h"
#include "base/cleanup.h"
#include "base/text.h"
#include "target/builtin/builtin.h"
#include "target/vice/find.h"

#define FINDING_GROUPS (GROUP_GAME | GROUP_EMULATOR | GROUP_MAP)

static const char *kind_name(const struct divergence *failure)
{
    return divergence_is_of_time(failure)      ? divergence_kind_name(failure)
           : failure->kind != DIVERGENCE_FAULT ? "divergence"
                                               : failure->target;
}

/* The options of the build that a failure is in, on the finding's model. */
static struct target_options options_of(const struct session *session, size_t side)
{
    const struct target_options *const other = session->options.other_build;
    struct target_options options = side == 1 && other != NULL ? *other : session->options;
    options.model = session->options.model;
    return options;
}

static bool is_own_fault(const struct session *session, const struct divergence *failure)
{
    return session->options.game == NULL && failure->kind == DIVERGENCE_FAULT &&
           failure->fault.fault.kind != FAULT_ENDED;
}

/* A program's own fault is replayed in VICE beside the built-in machine, without the checks. */
static bool replay(const struct session *session, const struct finding *finding,
                   const struct target_type *on, struct comparison *comparison, struct error *error)
{
    const struct divergence *const failure = &finding->failure;
    const struct input_plan plan = {.script = finding->script};
    const bool is_in_vice = on == &vice_target;
    if (!session_has_foreign(session)) {
        struct comparison_request request = comparison_with_host(on, &session->options, &plan);
        request.limits = divergence_limits(failure);
        request.wants_screens = !is_in_vice && session->arguments->shared.html != NULL;
        return comparison_run(&request, comparison, error);
    }
    const bool is_fault = is_own_fault(session, failure);
    struct target_options ours = options_of(session, is_fault ? failure->side : 0);
    struct target_options theirs = options_of(session, is_fault ? failure->side : 1);
    ours.foreign = ours.game != NULL ? NULL : ours.foreign;
    ours.checks_faults &= !is_in_vice;
    theirs.checks_faults &= !is_in_vice;
    struct comparison_request request = programs_request(session, &theirs, on, &plan);
    request.sides[0].options = &ours;
    request.sides[1].type = is_fault ? &builtin_target : on;
    return (is_in_vice ? comparison_run : programs_compare)(&request, comparison, error);
}

static struct result *add_comparison(struct report *report, const struct session *session,
                                     const struct finding *finding, struct error *error)
{
    struct comparison comparison;
    struct result *result = NULL;
    if (replay(session, finding, &builtin_target, &comparison, error) &&
        (comparison.divergent_frames > 0 ||
         FAIL(error, STATUS_FAILED, "%s failed once, and not when it was played again%s",
              finding->path, comparison.has_dropped_sync ? ": leave out --sync" : ""))) {
        const struct game *const game = session->options.game;
        const bool is_blamed = !session_has_foreign(session);
        struct blame blame = {0};
        if (is_blamed) {
            blame_find(&blame, &comparison.divergence, &builtin_target, &session->options,
                       &(struct input_plan){.script = finding->script});
        }
        const char *const words[] = {
            game == NULL ? options_of(session, 1).foreign->path : NULL, "--script", finding->path,
            finding->failure.kind == DIVERGENCE_LATE ? "--on-time" : NULL, NULL};
        char *const command =
            session_command(session, "diff", FINDING_GROUPS, words + (game != NULL));
        result = report_add_comparison(
            report, game != NULL ? game->name : subject_name_of(&session->options), &comparison,
            is_blamed ? &blame : NULL, command);
        free(command);
        blame_free(&blame);
    }
    comparison_free(&comparison);
    return result;
}

static struct result *add_fault(struct report *report, const struct session *session,
                                const struct finding *finding)
{
    const struct divergence *const failure = &finding->failure;
    const struct foreign *const foreign = options_of(session, failure->side).foreign;
    const char *const name = path_name(foreign->path);
    const char *const kind = divergence_kind_name(failure);
    struct result *const result = report_add(report, OUTCOME_FAILED, failure->frame, "%s", name);
    struct session of_build = *session;
    of_build.which = foreign->path;
    char *const command =
        session_command(&of_build, "run", FINDING_GROUPS,
                        (const char *[]){"--sanitize", "--script", finding->path, NULL});
    struct buffer place = {0};
    program_place_print(foreign, failure->fault.fault.pc, &place);
    result_print(result, "%s: at frame %" PRIu64 ", it %s\nplace:   %s\nmodel:   %s\nreplay:  %s\n",
                 name, failure->frame, failure->fault.message, (const char *)place.bytes,
                 model_timing(session->options.model).name, command);
    cJSON_AddStringToObject(result->details, "game", name);
    cJSON *const object = cJSON_AddObjectToObject(result->details, "divergence");
    cJSON_AddNumberToObject(object, "frame", (double)failure->frame);
    cJSON_AddStringToObject(object, "kind", kind);
    cJSON_AddStringToObject(object, "fault", failure->fault.message);
    cJSON_AddStringToObject(object, "blame", (const char *)place.bytes);
    cJSON_AddStringToObject(object, "replay", command);
    free(place.bytes);
    free(command);
    return result;
}

static struct result *add_over_budget(struct report *report, const struct session *session,
                                      const struct finding *finding)
{
    const struct divergence *const failure = &finding->failure;
    const char *const model = model_timing(session->options.model).name;
    char budget[16];
    snprintf(budget, sizeof budget, "%" PRIu32, failure->budget);
    char *const command =
        session_command(session, "profile", FINDING_GROUPS,
                        (const char *[]){"--script", finding->path, "--budget", budget, NULL});
    struct result *const result = report_add(report, OUTCOME_FAILED, failure->frame,
                                             "%s over budget", subject_name_of(&session->options));
    result_print(result,
                 "%s: frame %" PRIu64 " takes %" PRIu32
                 " cycles, and the budget is %s\nmodel:   %s\nreplay:  %s\n",
                 subject_name_of(&session->options), failure->frame, failure->cycles, budget, model,
                 command);
    cJSON_AddStringToObject(result->details, "model", model);
    cJSON_AddNumberToObject(result->details, "cycles", failure->cycles);
    cJSON_AddStringToObject(result->details, "replay", command);
    free(command);
    return result;
}

static struct result *add_unrepeatable(struct report *report, const struct session *session,
                                       const struct finding *finding)
{
    struct result *const result =
        report_add(report, OUTCOME_FAILED, finding->failure.frame, "%s is not repeatable",
                   subject_name_of(&session->options));
    char *const summary = divergence_summary(&finding->failure);
    result_print(result,
                 "%s: frame %" PRIu64 " failed once (%s), and not when it was played again.\n"
                 "  The game depends on something beside its input, such as a variable that was "
                 "never set.\n",
                 subject_name_of(&session->options), finding->failure.frame, summary);
    free(summary);
    return result;
}

/* Says what VICE makes of it. Returns whether that is the same. */
static bool ask_vice(const struct session *session, const struct finding *finding,
                     struct buffer *answer)
{
    const struct divergence *const failure = &finding->failure;
    const bool is_fault = is_own_fault(session, failure);
    struct comparison vice;
    struct error error;
    bool is_confirmed = false;
    if (!replay(session, finding, &vice_target, &vice, &error)) {
        buffer_print(answer, "not checked: %s", error.message);
    } else if (failure->kind == DIVERGENCE_BUDGET) {
        is_confirmed = vice.worst_cycles > failure->budget;
        buffer_print(answer, "%sconfirmed: the worst frame takes %" PRIu32 " cycles",
                     is_confirmed ? "" : "not ", vice.worst_cycles);
    } else if (failure->kind == DIVERGENCE_LATE) {
        is_confirmed = vice.counts.late > 0;
        buffer_print(answer, is_confirmed ? "confirmed: a frame is late"
                                          : "not confirmed: no frame is late");
    } else if (vice.divergent_frames > 0) {
        char *const summary = divergence_summary(&vice.divergence);
        is_confirmed = vice.divergence.frame == failure->frame &&
                       (!is_fault || vice.divergence.kind == DIVERGENCE_FAULT);
        buffer_print(answer, "%sconfirmed: %s at frame %" PRIu64 " (%s)",
                     is_confirmed ? "" : "not ",
                     is_fault                       ? "it fails"
                     : session_has_foreign(session) ? "they diverge"
                                                    : "it diverges from the host",
                     vice.divergence.frame, summary);
        free(summary);
    } else if (session_has_foreign(session)) {
        is_confirmed = is_fault && failure->fault.fault.kind != FAULT_JAM &&
                       failure->fault.fault.kind != FAULT_HANG;
        buffer_print(answer, is_confirmed
                                 ? "confirmed as far as it can be: it makes no such check, "
                                   "and runs the same to the end of that frame"
                                 : "not confirmed: nothing goes wrong there");
    } else {
        buffer_print(answer, "not confirmed: it agrees with the host%s",
                     failure->kind == DIVERGENCE_FAULT
                         ? ", but it makes none of the built-in machine's checks"
                         : "");
    }
    comparison_free(&vice);
    return is_confirmed;
}

static bool has_vice(const struct session *session)
{
    struct error none;
    char *const program = vice_find_program(session->options.emulator, false, &none);
    free(program);
    return program != NULL || session->options.emulator != NULL;
}

static void confirm(struct result *result, const struct session *session,
                    const struct finding *finding)
{
    struct buffer answer = {0};
    if (!finding->asks_vice || cleanup_interrupted()) {
        buffer_print(&answer, "not checked");
    } else if (!has_vice(session)) {
        buffer_print(&answer, "not checked, since it is not installed: see twin64 doctor");
    } else {
        cJSON_AddBoolToObject(result->details, "confirmed", ask_vice(session, finding, &answer));
    }
    result_print(result, "VICE:    %s\n", (const char *)answer.bytes);
    char *const command =
        session_command(session, "diff", FINDING_GROUPS,
                        (const char *[]){"--script", finding->path, "--open", NULL});
    if (!session_has_foreign(session)) {
        result_print(result, "step:    %s\n", command);
    }
    cJSON_AddStringToObject(result->details, "vice", (const char *)answer.bytes);
    free(command);
    free(answer.bytes);
}

static size_t count_lines(const struct script *script)
{
    char *const text = script_text(script);
    size_t count = 0;
    for (const char *at = text; *at != '\0'; ++at) {
        count += *at == '\n';
    }
    free(text);
    return count;
}

bool findings_add(struct report *report, const struct session *session,
                  const struct finding *finding, struct error *error)
{
    const struct divergence *const failure = &finding->failure;
    struct result *const result =
        !finding->is_repeatable              ? add_unrepeatable(report, session, finding)
        : is_own_fault(session, failure)     ? add_fault(report, session, finding)
        : failure->kind == DIVERGENCE_BUDGET ? add_over_budget(report, session, finding)
                                             : add_comparison(report, session, finding, error);
    if (result == NULL) {
        return false;
    }
    char *const name = memory_printf("%s: %s", result->name, path_name(finding->path));
    free(result->name);
    result->name = name;
    const size_t lines = count_lines(finding->script);
    result_print(result, "script:  %s, %zu line%s\n", finding->path, lines, plural_of(lines));
    cJSON_AddStringToObject(result->details, "kind", kind_name(failure));
    cJSON_AddStringToObject(result->details, "script", finding->path);
    cJSON_AddNumberToObject(result->details, "script_lines", (double)lines);
    if (session->options.game != NULL) {
        reporting_offer_play(
            result, session,
            session_has_foreign(session) ? NULL : target_find(&session->options, NULL, error),
            finding->path, finding->failure.frame);
    }
    if (!(failure->kind == DIVERGENCE_FAULT && failure->is_hosts_fault) && finding->is_repeatable) {
        confirm(result, session, finding);
    }
    result_print(result, "\n");
    return true;
}
