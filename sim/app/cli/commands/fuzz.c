#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/fuzz/finding.h"
#include "analysis/solve/steps.h"
#include "app/cli/findings.h"
#include "app/cli/programs.h"
#include "app/cli/progress.h"
#include "app/cli/stepping.h"
#include "app/cli/workers.h"
#include "base/cleanup.h"
#include "base/folder.h"
#include "base/process.h"
#include "target/origin.h"
#include "target/vice/window.h"

#define DEFAULT_SECONDS 60
#define DEFAULT_FINDINGS 5
#define MAX_SHARDS 1000000
#define MAX_SEED 999999999999999 /* JSON gives it back exactly */

struct options {
    struct number_option seconds;
    struct number_option frames;
    struct number_option findings;
    struct number_option seed;
    struct number_option jobs;
    const char *shard;
    const char *out;
    struct number_option budget;
    const char *script;
    const char *against;
    bool no_vice;
    bool open;
    bool worker;
};

static const struct option_spec options[] = {
    {"seconds", OPTION_NUMBER, "N", "stop after so long (default, without --frames: 60)",
     OWN(seconds), .min = 1, .max = INT32_MAX},
    {"frames", OPTION_NUMBER, "N", "stop after so many, which repeats a campaign exactly",
     OWN(frames), .min = 1, .max = MAX_FRAMES},
    {"findings", OPTION_NUMBER, "N", "stop after so many (default: 5)", OWN(findings), .min = 1,
     .max = MAX_FINDINGS},
    {"seed", OPTION_NUMBER, "N", "which campaign (default: 1)", OWN(seed), .max = MAX_SEED},
    {"jobs", OPTION_NUMBER, "N", "how many workers (default: one for each core)", OWN(jobs),
     .min = 1, .max = MAX_JOBS},
    {"shard", OPTION_TEXT, "I/N", "play the Ith of N parts of the campaign", OWN(shard)},
    {"out", OPTION_TEXT, "DIR", "the folder for each finding's script (default: this one)",
     OWN(out)},
    {"budget", OPTION_NUMBER, "CYCLES", "a frame that takes more is a finding", OWN(budget),
     .min = 1, .max = INT32_MAX, .subjects = SUBJECT_C64_GAME},
    {"script", OPTION_READ, "F", "also start from places along it (default: the game's own)",
     OWN(script)},
    {"against", OPTION_READ, "F.prg", "another build of a PRG, to look for divergences from",
     OWN(against), .subjects = SUBJECT_FOREIGN},
    {"no-vice", OPTION_FLAG, NULL, "do not confirm findings in VICE", OWN(no_vice)},
    {"open", OPTION_FLAG, NULL, "stop at the first finding, and open VICE's window at its frame",
     OWN(open), .excludes = "findings", .subjects = SUBJECT_C64_GAME},
    {"worker", OPTION_FLAG, NULL, "for twin64's own use", OWN(worker)},
    {0}};

struct fuzzing {
    const struct options *own;
    struct session session;
    struct other_build other;
    char name[64]; /* of the subject, for the names of files */
    struct reporting *reporting;
    const struct sources *sources; /* or NULL */
    struct campaign_options how;
    struct campaign_stats stats;
    struct known_faults known_faults;
    struct progress progress;
    double seconds;
    uint64_t module_stamp;
    uint64_t frame; /* of the finding that is to be opened; its script is the session's */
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

/* Each run loads the module afresh, and a new one would diverge from the old PRG for no fault. */
static bool is_same_build(const struct fuzzing *fuzzing)
{
    const char *const module = fuzzing->session.game.path;
    return module == NULL || file_stamp(module) == fuzzing->module_stamp;
}

static bool check_build(const struct fuzzing *fuzzing, struct error *error)
{
    return is_same_build(fuzzing) ||
           FAIL(error, STATUS_BAD_INPUT, "%s was built again during the campaign: start another",
                fuzzing->session.game.path);
}

static bool should_continue(void *context)
{
    struct fuzzing *const fuzzing = context;
    const struct campaign_stats *const stats = &fuzzing->stats;
    const double seconds = progress_seconds(&fuzzing->progress);
    if (progress_is_due(&fuzzing->progress)) {
        size_t lines = 0;
        const size_t reached = findings_lines_reached(fuzzing->sources, stats, &lines);
        progress_show(
            &fuzzing->progress, "%" PRIu64 " frames, %.0f a second, %zu of %zu lines, %zu found",
            stats->frames, (double)stats->frames / seconds, reached, lines, stats->finding_count);
    }
    return !cleanup_interrupted() && seconds < fuzzing->seconds && is_same_build(fuzzing);
}

static bool found(void *context, const struct divergence *failure, enum model model,
                  struct script *script, struct error *error)
{
    struct fuzzing *const fuzzing = context;
    struct session *const session = &fuzzing->session;
    session->options.model = model;
    struct executor *const executor =
        check_build(fuzzing, error) ? executor_new(&session->options, model, error) : NULL;
    if (executor == NULL) {
        return false;
    }
    progress_show(&fuzzing->progress, "a finding at frame %" PRIu64 "; shrinking it",
                  failure->frame);
    struct finding finding = {*failure, .script = script, .asks_vice = !fuzzing->own->no_vice};
    finding.is_repeatable = finding_shrink(executor, &finding.failure, script);
    executor_free(executor);
    struct script saved = *script;
    saved.origin =
        session->options.game == NULL ? origin_of_stepping(session->foreign.stepping) : NULL;
    char *const path =
        finding_save(fuzzing->own->out, fuzzing->name, &finding.failure, &saved, error);
    free(saved.origin);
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

/* Now, and not after hours, when there is something to keep. */
static bool prepare_folder(const char *folder, struct error *error)
{
    char *const probe = memory_printf("%s/finding", folder);
    const bool ok = folder_make(folder, error) && file_can_write(probe, error);
    free(probe);
    return ok;
}

static bool read_options(struct fuzzing *fuzzing, struct error *error)
{
    const struct options *const own = fuzzing->own;
    const char *const data = fuzzing->session.arguments->shared.data;
    fuzzing->seconds =
        (double)number_or(own->seconds, own->frames.is_given ? INT64_MAX : DEFAULT_SECONDS);
    fuzzing->how = (struct campaign_options){
        .seed = (uint64_t)number_or(own->seed, 1),
        .frames = (uint64_t)number_or(own->frames, INT64_MAX),
        .models = fuzzing->session.models,
        .budget = session_budget(&fuzzing->session, own->budget),
        .most_findings = (size_t)number_or(own->findings, own->open ? 1 : DEFAULT_FINDINGS),
        .counts_all_findings = own->findings.is_given,
        .known_faults = fuzzing->session.options.known_faults,
        .script = &fuzzing->session.script,
        .seeds_corpus = fuzzing->session.options.game != NULL &&
                        fuzzing->session.game.module->game->prompt != NULL,
        .jobs = count_jobs(own->jobs),
        .context = fuzzing,
        .should_continue = should_continue,
        .found = found};
    return (data == NULL || file_is_regular(data) ||
            FAIL(error, STATUS_BAD_INPUT,
                 "--data must be a plain file, since each worker reads it")) &&
           read_shard(own->shard, &fuzzing->how, error) &&
           session_read_script(&fuzzing->session, own->script, error) &&
           prepare_folder(own->out != NULL ? own->out : ".", error);
}

static bool run_campaign(struct fuzzing *fuzzing, struct error *error)
{
    struct worker_command command;
    const char *const module = fuzzing->session.game.path;
    fuzzing->module_stamp = module != NULL ? file_stamp(module) : 0;
    cleanup_defer_interrupt();
    progress_begin(&fuzzing->progress, fuzzing->name);
    /* So that a program that cannot be run is refused here, and not by each worker. */
    if (session_has_foreign(&fuzzing->session)) {
        struct executor *const probe =
            executor_new(&fuzzing->session.options, fuzzing->session.options.model, error);
        executor_free(probe);
        if (probe == NULL) {
            return false;
        }
    }
    fuzzing->how.worker_words = worker_words(&command, fuzzing->session.arguments);
    /* To learn that a program reads no input takes a minute of its time, so the workers are told.
     */
    const struct session *const session = &fuzzing->session;
    if (session->options.game == NULL && session->foreign.stepping == STEP_BY_SCAN &&
        !session->arguments->shared.step.is_given) {
        worker_add_option(&command, "--step=scan");
    }
    const bool ok = campaign_run(&fuzzing->how, &fuzzing->stats, error);
    fuzzing->how.worker_words = NULL;
    progress_clear(&fuzzing->progress);
    if (!check_build(fuzzing, error) || !ok) {
        return false;
    }
    if (fuzzing->stats.frames == 0 && fuzzing->stats.finding_count == 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "the campaign was stopped before it compared anything");
    }
    findings_add_summary(&fuzzing->reporting->report, &fuzzing->session, &fuzzing->how,
                         &fuzzing->stats, fuzzing->sources);
    reporting_show(fuzzing->reporting);
    return true;
}

static bool fuzz_game(struct fuzzing *fuzzing, struct error *error)
{
    struct session *const session = &fuzzing->session;
    if (session_has_foreign(session)) {
        fuzzing->sources = &session->foreign.debug.sources;
        return read_options(fuzzing, error) && run_campaign(fuzzing, error);
    }
    struct program program;
    if (!program_open(&program, &session->game, session->options.prg_path, error)) {
        return false;
    }
    struct sources sources;
    struct error none;
    fuzzing->sources = sources_read(&sources, &program, &none) ? &sources : NULL;
    const bool ok = read_options(fuzzing, error) && run_campaign(fuzzing, error);
    fuzzing->sources = NULL;
    sources_free(&sources);
    program_close(&program);
    return ok &&
           (!fuzzing->own->open || fuzzing->stats.finding_count == 0 || cleanup_interrupted() ||
            vice_window_show(&session->options, &(struct input_plan){.script = &session->script},
                             fuzzing->frame, error));
}

/* A game with a map is fuzzed against the foreign program that --prg names. */
static bool open_programs(struct fuzzing *fuzzing, struct error *error)
{
    struct session *const session = &fuzzing->session;
    const struct shared_options *const given = &session->arguments->shared;
    const bool is_mapped = given->map != NULL || given->labels != NULL;
    /* Nothing says that another program is meant for both models. */
    if ((session->options.game == NULL || is_mapped) && !given->model.is_given) {
        session->models.count = 1;
    }
    if (session->options.game == NULL) {
        session->options.is_followed = session->options.checks_faults = true;
        session->options.known_faults = &fuzzing->known_faults;
        if (fuzzing->own->against != NULL) {
            return other_build_open(&fuzzing->other, session, fuzzing->own->against, error);
        }
        session_step_by_input_if_asked(session);
        return !given->frame.is_given || FAIL(error, STATUS_BAD_INPUT, "fuzz takes no --frame");
    }
    if (given->sync != NULL || given->step.is_given || given->frame.is_given ||
        (given->prg == NULL && is_mapped) || (!is_mapped && given->port.is_given) ||
        (is_mapped && (fuzzing->own->open || fuzzing->own->budget.is_given))) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "to fuzz a game against another program, give --prg with --map or --labels. It "
                    "takes no --sync, --step, --frame, --open or --budget");
    }
    if (!is_mapped) {
        return true;
    }
    session->options.foreign = &session->foreign;
    const bool ok = session_read_foreign(session, given->prg, error);
    session_step_by_input(session);
    return ok;
}

static bool open_and_fuzz(struct fuzzing *fuzzing, const struct arguments *arguments,
                          const char *which, struct error *error)
{
    struct session *const session = &fuzzing->session;
    if (!session_open_subject(session, arguments, which, error)) {
        return false;
    }
    const char *const name = subject_name_of(&session->options);
    snprintf(fuzzing->name, sizeof fuzzing->name, "%.*s",
             (int)(session->options.game != NULL ? strlen(name) : strcspn(name + 1, ".") + 1),
             name);
    const bool ok =
        session_check_vice_options(session, !fuzzing->own->no_vice || fuzzing->own->open, error) &&
        open_programs(fuzzing, error) &&
        (fuzzing->own->worker ? campaign_work(&session->options, &session->models, error)
                              : fuzz_game(fuzzing, error));
    other_build_close(&fuzzing->other);
    return session_close(session, ok, error);
}

/* The PRG of a twin64 game stands for that game, whose model finds more than the PRG alone can. */
static bool fuzz_subject(struct fuzzing *fuzzing, const struct arguments *arguments,
                         struct error *error)
{
    const char *const named = arguments->operands[0];
    char *const module = path_with_extension(named, MODULE_EXTENSION);
    const bool is_games = path_has_extension(named, ".prg") && fuzzing->own->against == NULL &&
                          file_is_regular(module);
    const bool ok = open_and_fuzz(fuzzing, arguments, is_games ? module : named, error);
    free(module);
    return ok;
}

static bool fuzz(const struct arguments *arguments, struct error *error)
{
    struct reporting reporting;
    struct fuzzing fuzzing = {arguments->own, .reporting = &reporting};
    if (fuzzing.own->worker) {
        return fuzz_subject(&fuzzing, arguments, error);
    }
    const bool ok =
        reporting_begin(&reporting, arguments, error) && fuzz_subject(&fuzzing, arguments, error);
    return reporting_end(&reporting, ok, error);
}

const struct command fuzz_command = {
    .name = "fuzz",
    .operands = "GAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Search for input on which the game fails, or the two builds diverge",
    .examples = "twin64 fuzz rooms --seconds 30 --out findings\n"
                "twin64 fuzz plain.prg --against optimised.prg\n"
                "twin64 fuzz starwatch --seed 7 --frames 2000000 --budget 12000\n"
                "parallel twin64 fuzz rooms --frames 100000000 --jobs 1 --shard {}/4 ::: 1 2 3 4",
    .options = {options, game_options, emulator_options, foreign_options, json_option,
                report_file_options},
    .own_size = sizeof(struct options),
    .subjects = SUBJECT_C64_PROGRAMS,
    .models = RUNS_BOTH_MODELS,
    .run = fuzz};
