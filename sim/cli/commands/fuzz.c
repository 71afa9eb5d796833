#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/cleanup.h"
#include "base/folder.h"
#include "base/process.h"
#include "cli/findings.h"
#include "search/finding.h"
#include "search/progress.h"
#include "search/steps.h"
#include "target/vice_window.h"

#define DEFAULT_SECONDS 60
#define DEFAULT_FINDINGS 5
#define MAX_SHARDS 1000000
#define MAX_SEED 999999999999999 /* JSON gives it back exactly */

static const struct option_spec options[] = {
    {"seconds", OPTION_NUMBER, "N", "stop after so long (default, without --frames: 60)", .min = 1,
     .max = INT32_MAX},
    {"frames", OPTION_NUMBER, "N", "stop after so many, which repeats a campaign exactly", .min = 1,
     .max = MAX_FRAMES},
    {"findings", OPTION_NUMBER, "N", "stop after so many (default: 5)", .min = 1,
     .max = MAX_FINDINGS},
    {"seed", OPTION_NUMBER, "N", "which campaign (default: 1)", .max = MAX_SEED},
    {"jobs", OPTION_NUMBER, "N", "how many workers (default: one for each core)", .min = 1,
     .max = MAX_JOBS},
    {"shard", OPTION_TEXT, "I/N", .help = "play the Ith of N parts of the campaign"},
    {"out", OPTION_TEXT, "DIR", .help = "the folder for each finding's script (default: this one)"},
    {"budget", OPTION_NUMBER, "CYCLES", "a frame that takes more is a finding", .min = 1,
     .max = INT32_MAX},
    {"script", OPTION_READ, "F",
     .help = "also start from places along it (default: the game's own)"},
    {"no-vice", OPTION_FLAG, .help = "do not confirm findings in VICE"},
    {"open", OPTION_FLAG, .help = "stop at the first finding, and open VICE's window at its frame"},
    {"worker", OPTION_FLAG, .help = "for twin64's own use"},
    {0}};

struct fuzzing {
    struct session session;
    struct reporting *reporting;
    struct twins *twins;
    const struct sources *sources; /* or NULL */
    struct campaign_options how;
    struct tally tally;
    struct progress progress;
    double seconds;
    uv_timespec_t built; /* the module */
    uint64_t frame;      /* of the finding that is to be opened; its script is the session's */
};

/* 1 to N and 0 to N - 1 both cover a campaign, since 0/N is N/N. */
static bool read_shard(const char *text, struct campaign_options *how, struct error *error)
{
    char *const copy = memory_printf("%s", text != NULL ? text : "1/1");
    char *const slash = strchr(copy, '/');
    int64_t index = 0;
    int64_t count = 0;
    if (slash != NULL) {
        *slash = '\0';
    }
    const bool ok = slash != NULL && text_to_number(copy, &index) &&
                    text_to_number(slash + 1, &count) && index >= 0 && index <= count &&
                    count >= 1 && count <= MAX_SHARDS;
    free(copy);
    if (!ok) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "--shard is I/N, with I from 1 to N and N at most %d, not '%s'", MAX_SHARDS,
                    text);
    }
    how->shard = (uint32_t)((index + count - 1) % count);
    how->shard_count = (uint32_t)count;
    return how->frames >= how->shard_count ||
           FAIL(error, STATUS_BAD_INPUT, "--frames leaves some shards nothing to compare");
}

static uv_timespec_t time_built(const struct game *game)
{
    uv_fs_t request;
    const bool exists = uv_fs_stat(NULL, &request, game->path, NULL) == 0;
    const uv_timespec_t time = exists ? request.statbuf.st_mtim : (uv_timespec_t){0};
    uv_fs_req_cleanup(&request);
    return time;
}

/* Each run loads the module afresh, and a new one would part from the old PRG for no fault. */
static bool is_same_build(const struct fuzzing *fuzzing)
{
    const uv_timespec_t now = time_built(&fuzzing->session.game);
    return now.tv_sec == fuzzing->built.tv_sec && now.tv_nsec == fuzzing->built.tv_nsec;
}

static bool check_build(const struct fuzzing *fuzzing, struct error *error)
{
    return is_same_build(fuzzing) ||
           FAIL(error, STATUS_BAD_INPUT, "%s was built again during the campaign: start another",
                fuzzing->session.game.path);
}

static bool goes_on(void *context)
{
    struct fuzzing *const fuzzing = context;
    const struct tally *const tally = &fuzzing->tally;
    const double seconds = progress_seconds(&fuzzing->progress);
    if (progress_is_due(&fuzzing->progress)) {
        size_t lines = 0;
        const size_t reached = findings_lines_reached(fuzzing->sources, tally, &lines);
        progress_show(
            &fuzzing->progress, "%" PRIu64 " frames, %.0f a second, %zu of %zu lines, %zu found",
            tally->frames, (double)tally->frames / seconds, reached, lines, tally->finding_count);
    }
    return !cleanup_interrupted() && seconds < fuzzing->seconds && is_same_build(fuzzing);
}

static bool found(void *context, const struct failure *failure, struct script *script,
                  struct error *error)
{
    struct fuzzing *const fuzzing = context;
    struct session *const session = &fuzzing->session;
    if (!check_build(fuzzing, error)) {
        return false;
    }
    progress_show(&fuzzing->progress, "a finding at frame %" PRIu64 "; shrinking it",
                  failure->frame);
    struct finding finding = {*failure, .script = script};
    finding.is_repeatable =
        finding_shrink(fuzzing->twins, fuzzing->how.budget, &finding.failure, script);
    char *const path = finding_save(arguments_text(session->arguments, "out"), &session->game,
                                    &finding.failure, script, error);
    finding.path = path;
    if (path != NULL) {
        progress_show(&fuzzing->progress, "saved as %s", path_name(path));
    }
    const bool ok =
        path != NULL && findings_add(&fuzzing->reporting->report, session, &finding, error);
    progress_clear(&fuzzing->progress);
    reporting_show(fuzzing->reporting);
    steps_exchange(script, &session->script);
    fuzzing->frame = finding.failure.frame;
    free(path);
    return ok;
}

static bool read_script(struct session *session, struct error *error)
{
    const char *const named = arguments_text(session->arguments, "script");
    char *const bundled = game_file(&session->game, ".txt");
    const bool ok = (named == NULL && !file_exists(bundled)) ||
                    script_read(&session->script, named != NULL ? named : bundled,
                                session->game.module->game->prompt != NULL, error);
    free(bundled);
    return ok;
}

/* Now, and not after hours, when there is something to keep. */
static bool prepare_folder(const char *folder, struct error *error)
{
    char *const probe = memory_printf("%s/finding", folder);
    struct output output;
    const bool ok = folder_make(folder, error) && output_open(&output, probe, error);
    if (ok) {
        output_close(&output, false, error);
    }
    free(probe);
    return ok;
}

static bool read_options(struct fuzzing *fuzzing, struct error *error)
{
    const struct arguments *const arguments = fuzzing->session.arguments;
    const char *const data = arguments_text(arguments, "data");
    const char *const folder = arguments_text(arguments, "out");
    const int64_t cores = uv_available_parallelism();
    fuzzing->seconds = (double)arguments_number(
        arguments, "seconds", arguments_has(arguments, "frames") ? INT64_MAX : DEFAULT_SECONDS);
    fuzzing->how = (struct campaign_options){
        .seed = (uint64_t)arguments_number(arguments, "seed", 1),
        .frames = (uint64_t)arguments_number(arguments, "frames", INT64_MAX),
        .budget = (uint32_t)arguments_number(arguments, "budget", 0),
        .most_findings = (size_t)arguments_number(
            arguments, "findings", arguments_has(arguments, "open") ? 1 : DEFAULT_FINDINGS),
        .script = &fuzzing->session.script,
        .surveys = fuzzing->session.game.module->game->prompt != NULL,
        .jobs = (size_t)arguments_number(arguments, "jobs", cores < MAX_JOBS ? cores : MAX_JOBS),
        .context = fuzzing,
        .goes_on = goes_on,
        .found = found};
    return arguments_exclude(arguments, "open", "findings", error) &&
           (data == NULL || file_is_same(data, data) ||
            FAIL(error, STATUS_BAD_INPUT,
                 "--data must be a plain file, since each worker reads it")) &&
           read_shard(arguments_text(arguments, "shard"), &fuzzing->how, error) &&
           read_script(&fuzzing->session, error) &&
           prepare_folder(folder != NULL ? folder : ".", error);
}

static bool run_campaign(struct fuzzing *fuzzing, struct error *error)
{
    char program[4096] = "";
    size_t size = sizeof program;
    uv_exepath(program, &size);
    const char *words[2 * MAX_ARGUMENTS + 8] = {program, "fuzz", "--worker"};
    for (size_t at = 0; fuzzing->session.arguments->words[at] != NULL; ++at) {
        words[3 + at] = fuzzing->session.arguments->words[at];
    }
    fuzzing->how.worker_words = words;
    fuzzing->built = time_built(&fuzzing->session.game);
    cleanup_defer_interrupt();
    progress_begin(&fuzzing->progress, fuzzing->session.game.name);
    const bool ok = campaign_run(&fuzzing->how, &fuzzing->tally, error);
    progress_clear(&fuzzing->progress);
    if (!check_build(fuzzing, error) || !ok) {
        return false;
    }
    if (fuzzing->tally.frames == 0 && fuzzing->tally.finding_count == 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "the campaign was stopped before it compared anything");
    }
    findings_add_summary(&fuzzing->reporting->report, &fuzzing->session, &fuzzing->how,
                         &fuzzing->tally, fuzzing->sources);
    reporting_show(fuzzing->reporting);
    return true;
}

static bool fuzz_game(struct fuzzing *fuzzing, struct error *error)
{
    struct session *const session = &fuzzing->session;
    fuzzing->twins = twins_new(&session->options, error);
    if (fuzzing->twins == NULL) {
        return false;
    }
    struct sources sources;
    struct error none;
    fuzzing->sources =
        sources_read(&sources, &fuzzing->twins->builtin->program, &none) ? &sources : NULL;
    const bool ok = read_options(fuzzing, error) && run_campaign(fuzzing, error);
    fuzzing->sources = NULL;
    sources_free(&sources);
    twins_free(fuzzing->twins);
    return ok &&
           (!arguments_has(session->arguments, "open") || fuzzing->tally.finding_count == 0 ||
            cleanup_interrupted() ||
            vice_window_show(&session->options, &(struct input_plan){.script = &session->script},
                             fuzzing->frame, error));
}

static bool fuzz(const struct arguments *arguments, struct error *error)
{
    struct reporting reporting;
    struct fuzzing fuzzing = {.reporting = &reporting};
    struct session *const session = &fuzzing.session;
    if (arguments_has(arguments, "worker")) {
        return session_open_game(session, arguments, arguments->operands[0], error) &&
               session_close(session, campaign_work(&session->options, error), error);
    }
    const bool ok = reporting_begin(&reporting, arguments, error) &&
                    session_open_game(session, arguments, arguments->operands[0], error) &&
                    session_close(session, fuzz_game(&fuzzing, error), error);
    return reporting_end(&reporting, ok, error);
}

const struct command fuzz_command = {
    .name = "fuzz",
    .operands = "GAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Search for input on which the game fails, or the two builds part",
    .examples = "twin64 fuzz rooms --seconds 30 --out findings\n"
                "twin64 fuzz starwatch --seed 7 --frames 2000000 --budget 12000\n"
                "parallel twin64 fuzz rooms --frames 100000000 --jobs 1 --shard {}/4 ::: 1 2 3 4",
    .options = {options, game_options, emulator_options, report_options},
    .run = fuzz};
