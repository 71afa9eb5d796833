/* The last result of `fuzz`: how much was played, and which lines were reached. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "app/cli/findings.h"
#include "app/report/programs.h"
#include "base/cleanup.h"
#include "base/text.h"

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
        result_print(result, "  lines reached: %s\n",
                     sources != NULL && sources->file_count > 0
                         ? "not counted, since the debug file lists no lines of C"
                         : "unknown, with no .dbg file that lists them beside the PRG");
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
    if (!session_has_foreign(session)) {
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
    if (session->options.other_build != NULL) {
        result_print(result, "  not compared: what interrupts wrote, which diff compares\n");
    }
    if (debug->unusable != NULL) {
        result_print(result, "  not used: %s\n", debug->unusable);
    }
    result_print(result, "  %s\n", stepping_in_words(session->foreign.stepping));
    cJSON_AddStringToObject(result->details, "step", stepping_name(session->foreign.stepping));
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
    if (session_has_foreign(session)) {
        cJSON_AddNumberToObject(result->details, "emulated_scans", (double)stats->emulated_scans);
    }
    cJSON_AddNumberToObject(result->details, "worst", stats->worst);
    cJSON_AddStringToObject(result->details, "digest", digest);
    cJSON_AddBoolToObject(result->details, "cut_short", is_cut_short);
    print_lines(result, sources, stats);
}
