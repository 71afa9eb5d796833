#include "app/cli/findings.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "app/cli/programs.h"
#include "app/report/divergence.h"
#include "base/cleanup.h"
#include "base/text.h"
#include "target/builtin/builtin.h"
#include "target/vice/find.h"

#define FINDING_GROUPS (GROUP_GAME | GROUP_EMULATOR)

static bool has_programs(const struct session *session)
{
    return subject_kind_of(&session->options) == SUBJECT_FOREIGN;
}

static const char *kind_name(const struct divergence *failure)
{
    return divergence_is_of_time(failure)      ? divergence_kind_name(failure)
           : failure->kind != DIVERGENCE_FAULT ? "divergence"
                                               : failure->target;
}

static bool replay(const struct session *session, const struct finding *finding,
                   const struct target_type *against, struct comparison *comparison,
                   struct error *error)
{
    const struct input_plan plan = {.script = finding->script};
    struct comparison_request request = comparison_with_host(against, &session->options, &plan);
    request.limits = divergence_limits(&finding->failure);
    request.wants_screens = against == &builtin_target && session->arguments->shared.html != NULL;
    return comparison_run(&request, comparison, error);
}

static struct result *add_comparison(struct report *report, const struct session *session,
                                     const struct finding *finding, struct error *error)
{
    struct comparison comparison;
    struct result *result = NULL;
    if (replay(session, finding, &builtin_target, &comparison, error) &&
        (comparison.divergent_frames > 0 ||
         FAIL(error, STATUS_FAILED, "%s failed once, and not when it was played again",
              finding->path))) {
        const bool is_late = finding->failure.kind == DIVERGENCE_LATE;
        struct blame blame;
        blame_find(&blame, &comparison.divergence, &builtin_target, &session->options,
                   &(struct input_plan){.script = finding->script});
        char *const command = session_command(
            session, "diff", FINDING_GROUPS,
            (const char *[]){"--script", finding->path, is_late ? "--on-time" : NULL, NULL});
        result = report_add_comparison(report, subject_name_of(&session->options), &comparison,
                                       &blame, command);
        free(command);
        blame_free(&blame);
    }
    comparison_free(&comparison);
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
    } else if (vice.divergent_frames == 0) {
        buffer_print(answer, "not confirmed: it agrees with the host%s",
                     failure->kind == DIVERGENCE_FAULT
                         ? ", but it makes none of the built-in machine's checks"
                         : "");
    } else {
        char *const summary = divergence_summary(&vice.divergence);
        is_confirmed = vice.divergence.frame == failure->frame;
        buffer_print(answer, "%sconfirmed: it diverges from the host at frame %" PRIu64 " (%s)",
                     is_confirmed ? "" : "not ", vice.divergence.frame, summary);
        free(summary);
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
        cJSON_AddBoolToObject(
            result->details, "confirmed",
            (has_programs(session) ? programs_ask_vice : ask_vice)(session, finding, &answer));
    }
    result_print(result, "VICE:    %s\n", (const char *)answer.bytes);
    char *const command =
        session_command(session, "diff", FINDING_GROUPS,
                        (const char *[]){"--script", finding->path, "--open", NULL});
    if (!has_programs(session)) {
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
        : has_programs(session)              ? programs_add_finding(report, session, finding, error)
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
        reporting_offer_play(result, session,
                             has_programs(session) ? NULL
                                                   : target_find(&session->options, NULL, error),
                             finding->path, finding->failure.frame);
    }
    if (!(failure->kind == DIVERGENCE_FAULT && failure->is_hosts_fault) && finding->is_repeatable) {
        confirm(result, session, finding);
    }
    result_print(result, "\n");
    return true;
}

size_t findings_lines_reached(const struct sources *sources, const struct campaign_stats *stats,
                              size_t *count)
{
    *count = 0;
    struct source_line *const lines =
        sources != NULL ? sources_game_lines(sources, stats->reached, count) : NULL;
    size_t reached = 0;
    for (size_t at = 0; at < *count; ++at) {
        reached += lines[at].is_reached;
    }
    free(lines);
    return reached;
}

/* As "move.c: 12, 40-44", where a range may span lines that made no code. */
static void print_unreached(struct result *result, const struct source_line *lines, size_t count,
                            cJSON *files)
{
    cJSON *numbers = NULL;
    for (size_t at = 0; at < count; ++at) {
        const struct source_line *const line = &lines[at];
        if (line->is_reached) {
            continue;
        }
        const bool has_next =
            at + 1 < count && !line[1].is_reached && strcmp(line[1].path, line->path) == 0;
        if (numbers == NULL || strcmp(numbers->string, line->path) != 0) {
            result_print(result, "\n    %s: %" PRIu32, line->path, line->line);
            numbers = cJSON_AddArrayToObject(files, line->path);
        } else if (line[-1].is_reached) {
            result_print(result, ", %" PRIu32, line->line);
        } else if (!has_next) {
            result_print(result, "-%" PRIu32, line->line);
        }
        cJSON_AddItemToArray(numbers, cJSON_CreateNumber(line->line));
    }
}

static void print_lines(struct result *result, const struct sources *sources,
                        const struct campaign_stats *stats)
{
    size_t count = 0;
    const size_t reached = findings_lines_reached(sources, stats, &count);
    if (count == 0) {
        result_print(
            result, "  lines reached: unknown, with no .dbg file that lists them beside the PRG\n");
        return;
    }
    const size_t thousandths = 1000 * reached / count;
    result_print(result, "  lines reached: %zu of %zu (%zu.%zu%%)%s", reached, count,
                 thousandths / 10, thousandths % 10, reached < count ? "; never reached:" : "");
    cJSON_AddNumberToObject(result->details, "lines", (double)count);
    cJSON_AddNumberToObject(result->details, "lines_reached", (double)reached);
    struct source_line *const lines = sources_game_lines(sources, stats->reached, &count);
    print_unreached(result, lines, count,
                    cJSON_AddObjectToObject(result->details, "never_reached"));
    result_print(result, "\n");
    free(lines);
}

static void print_models(struct result *result, const struct campaign_options *how,
                         const struct campaign_stats *stats)
{
    cJSON *const models = cJSON_AddObjectToObject(result->details, "models");
    for (size_t at = 0; at < how->models.count; ++at) {
        const enum model model = how->models.items[at];
        result_print(result, "%s %" PRIu64 " frames on %s", at == 0 ? "  models:" : ",",
                     stats->model_frames[model], model_title(model));
        cJSON_AddNumberToObject(models, model_timing(model).name,
                                (double)stats->model_frames[model]);
    }
    result_print(result, "\n");
}

static void print_scope(struct result *result, const struct session *session,
                        const struct campaign_stats *stats)
{
    const struct debug_info *const debug = &session->foreign.debug;
    if (!has_programs(session)) {
        result_print(result,
                     "  compared: host and 6502, in state, screen, colours, characters, sprites, "
                     "video and sound, and that no frame is late\n"
                     "  worst frame: %" PRIu32 " cycles\n",
                     stats->worst);
        return;
    }
    if (session->options.game != NULL) {
        result_print(result, "  compared: %s, in what the map names\n", session->game.name);
        return;
    }
    const bool is_by_scan = session->foreign.stepping == STEP_BY_SCAN;
    result_print(result,
                 "  looked for: jams, %sstack overflows, reads of memory never written%s%s%s\n",
                 is_by_scan ? "" : "hangs, ",
                 debug->temporaries.end > 0 ? ", interrupts that overwrite temporaries" : "",
                 debug->sources.function_count > 0 ? ", writes into code or past an array" : "",
                 session->options.other_build != NULL ? ", divergences" : "");
    if (debug->sources.function_count == 0) {
        result_print(result, "  not looked for: writes into code or past an array, which need a C "
                             "compiler's debug file\n");
    }
    if (debug->unusable != NULL) {
        result_print(result, "  not used: %s\n", debug->unusable);
    }
    if (is_by_scan) {
        result_print(result, "  its frames are scans\n");
    }
}

void findings_add_summary(struct report *report, const struct session *session,
                          const struct campaign_options *how, const struct campaign_stats *stats,
                          const struct sources *sources)
{
    static const char *const endings[] = {
        [CAMPAIGN_DONE] = "",
        [CAMPAIGN_HAS_ENOUGH_FINDINGS] = "  stopped: that is as many as --findings allows\n",
        [CAMPAIGN_IS_BLOCKED] = "  stopped: all play now ends in what has been found\n"};
    const size_t count = stats->finding_count;
    const bool is_cut_short = cleanup_interrupted();
    struct result *const result =
        report_add(report,
                   count > 0      ? OUTCOME_NOT_JUDGED
                   : is_cut_short ? OUTCOME_FAILED
                                  : OUTCOME_PASSED,
                   stats->frames, "%s campaign", subject_name_of(&session->options));
    char digest[17];
    snprintf(digest, sizeof digest, "%016" PRIx64, stats->digest);
    report->frames = stats->frames;
    result_print(result, "%s: %zu finding%s in %" PRIu64 " frames (seed %" PRIu64,
                 subject_name_of(&session->options), count, plural_of(count), stats->frames,
                 how->seed);
    if (how->shard_count > 1) {
        result_print(result, ", shard %" PRIu32 "/%" PRIu32, how->shard + 1, how->shard_count);
    }
    result_print(result, ")\n%s",
                 is_cut_short ? "  stopped: a signal cut the campaign short\n"
                              : endings[stats->ending]);
    print_scope(result, session, stats);
    print_models(result, how, stats);
    cJSON_AddStringToObject(result->details, "game", subject_name_of(&session->options));
    cJSON_AddNumberToObject(result->details, "seed", (double)how->seed);
    cJSON_AddNumberToObject(result->details, "findings", (double)count);
    cJSON_AddNumberToObject(result->details, "trials", (double)stats->trials);
    if (has_programs(session)) {
        cJSON_AddNumberToObject(result->details, "emulated_scans", (double)stats->emulated_scans);
    }
    cJSON_AddNumberToObject(result->details, "worst", stats->worst);
    cJSON_AddStringToObject(result->details, "digest", digest);
    cJSON_AddBoolToObject(result->details, "cut_short", is_cut_short);
    print_lines(result, sources, stats);
}
