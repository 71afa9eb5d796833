#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

#include "app/cli/diff_job.h"
#include "app/cli/stepping.h"
#include "app/report/divergence.h"
#include "base/channel.h"
#include "base/folder.h"
#include "target/builtin/builtin.h"
#include "target/file/file.h"
#include "target/vice/window.h"

#define VCS_PICTURE_INTERVAL 50 /* each is a screenshot of Stella's */

static const struct option_spec options[] = {
    {"against", OPTION_READ, "TARGET|F", "a target, or a trace, dump or snapshot", OWN(against),
     .repeats = true},
    {"all", OPTION_FLAG, NULL, "every bundled game, in place of GAME", OWN(all),
     .subjects = SUBJECT_GAMES},
    {"pixels", OPTION_FLAG, NULL,
     "also compare the pictures: a C64's every scan, a 2600's every 50th", OWN(pixels),
     .subjects = SUBJECT_PROGRAMS},
    {"pixels-every", OPTION_NUMBER, "N", "the same, for every Nth frame and the last",
     OWN(pixels_every), .min = 1, .max = MAX_FRAMES, .subjects = SUBJECT_PROGRAMS},
    {"on-time", OPTION_FLAG, NULL, "also fail at a late frame, or one over the game's budget",
     OWN(on_time), .excludes = "fast", .subjects = SUBJECT_GAMES, .against = SUBJECT_GAMES},
    {"fast", OPTION_FLAG, NULL, "against vice: the state alone, many frames at a time", OWN(fast),
     .subjects = SUBJECT_GAMES, .against = SUBJECT_GAMES},
    {"keep-going", OPTION_FLAG, NULL, "count every divergent frame, and not only the first",
     OWN(keep_going)},
    {"open", OPTION_FLAG, NULL, "open VICE's window at the first divergent frame, or the last",
     OWN(open), .subjects = SUBJECT_C64_GAME, .against = SUBJECT_GAMES},
    {"jobs", OPTION_NUMBER, "N", "how many workers or emulators (default: one for each core)",
     OWN(jobs), .min = 1, .max = MAX_JOBS},
    {"worker", OPTION_FLAG, NULL, "for twin64's own use", OWN(worker)},
    {"rows", OPTION_TEXT, "A-B", "of a screen in a dump, compare only these rows", OWN(rows),
     .group = GROUP_MAP, .subjects = SUBJECT_C64_GAME, .against = SUBJECT_FOREIGN | SUBJECT_DUMP},
    {0}};

struct job diff_begin_job(struct workers *workers, struct session *session, const char *against)
{
    const struct shared_options *const shared = &workers->reporting->arguments->shared;
    const struct options *const own = workers->reporting->arguments->own;
    const bool is_vcs = session != NULL && session->game.kind == SUBJECT_VCS_GAME;
    const struct comparison_request request = {
        .picture_interval = (uint64_t)number_or(
            own->pixels_every, own->pixels && is_vcs ? VCS_PICTURE_INTERVAL : own->pixels),
        .limits = {own->on_time && session != NULL
                       ? session_budget(session, (struct number_option){0})
                       : 0,
                   own->on_time},
        .last_frame = (uint64_t)shared->frames.value,
        .frame_choice = !shared->frame.is_given              ? FRAME_DEFAULT
                        : shared->frame.value == OPTION_WORD ? FRAME_ANY
                                                             : FRAME_GIVEN,
        .frame = shared->frame.value > 0 ? (uint64_t)shared->frame.value : 0,
        .keeps_going = own->keep_going,
        .wants_screens = shared->html != NULL};
    return (struct job){workers, workers->reporting, own, session, against, .request = request};
}

bool diff_names_file(const char *name)
{
    return name != NULL && target_named(name) == NULL && strcasecmp(name, "emulator") != 0 &&
           (strpbrk(name, "./\\@") != NULL || strcmp(name, "-") == 0 || file_exists(name));
}

static bool read_rows(const char *text, struct foreign *foreign, struct error *error)
{
    char *const copy = memory_printf("%s", text);
    char *const dash = strchr(copy, '-');
    int64_t first = 0;
    int64_t last = 0;
    if (dash != NULL) {
        *dash = '\0';
    }
    const bool ok = text_to_number(copy, &first) &&
                    text_to_number(dash != NULL ? dash + 1 : copy, &last) && first <= last &&
                    last < SCREEN_ROWS;
    free(copy);
    foreign->first_row = (uint8_t)first;
    foreign->last_row = (uint8_t)last;
    return ok ||
           FAIL(error, STATUS_BAD_INPUT, "--rows is a range within 0-%d, such as 1-22, not '%s'",
                SCREEN_ROWS - 1, text);
}

static bool read_foreign(struct job *job, const char *prg_path, struct error *error)
{
    job->their_options.foreign = &job->session->foreign;
    const bool ok =
        session_read_foreign(job->session, prg_path, error) &&
        (job->own->rows == NULL || read_rows(job->own->rows, &job->session->foreign, error));
    session_step_by_input(job->session);
    return ok;
}

static bool open_file(struct job *job, struct error *error)
{
    const struct arguments *const arguments = job->reporting->arguments;
    struct side *const side = &job->request.sides[1];
    side->name = strcmp(job->against, "-") == 0 ? "stdin" : path_name(job->against);
    if (!read_foreign(job, NULL, error) ||
        (side->file = file_target_open(job->against, side->options, error)) == NULL ||
        (job->own->against.count == 1 &&
         !arguments_check_against(arguments, job->against, side->file->recording->kind, error))) {
        return false;
    }
    if (side->file->recording->has_input && arguments->shared.script == NULL &&
        !arguments->shared.seed.is_given) {
        job->request.plan = NULL;
    }
    return true;
}

/* The map's options are for the files, if there are any. */
static bool names_foreign_prg(const struct arguments *arguments)
{
    const struct shared_options *const given = &arguments->shared;
    const struct text_list *const against = &((const struct options *)arguments->own)->against;
    bool is_mapped = given->map != NULL || given->labels != NULL;
    for (size_t at = 0; at < against->count; ++at) {
        is_mapped &= !diff_names_file(against->items[at]);
    }
    return given->prg != NULL && (given->sync != NULL || given->step.is_given || is_mapped);
}

static bool choose_target(struct job *job, struct error *error)
{
    const char *const prg = job->session->options.prg_path;
    struct side *const side = &job->request.sides[1];
    const bool is_foreign = names_foreign_prg(job->reporting->arguments);
    if ((is_foreign && !read_foreign(job, prg, error)) ||
        (side->type = target_find(side->options, job->against, error)) == NULL) {
        return false;
    }
    job->against = side->type->name;
    side->name = is_foreign ? path_name(prg) : side->type->name;
    if (job->own->fast && (side->type != &vice_target || job->request.picture_interval != 0)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "--fast goes with --against vice, and compares no pixels");
    }
    side->type = job->own->fast ? &vice_fast_target : side->type;
    return true;
}

static char *replay_command(const struct job *job, const struct comparison *comparison)
{
    const struct alignment *const alignment = comparison->alignment;
    char frames[24];
    char frame[24];
    snprintf(frames, sizeof frames, "%" PRIu64,
             comparison->divergence.frame > 0 ? comparison->divergence.frame : 1);
    snprintf(frame, sizeof frame, "%" PRIu64, alignment ? alignment->frame : job->request.frame);
    const char *words[7] = {"--frames", frames, "--against", job->against};
    if (comparison->is_partial && (alignment != NULL || job->request.frame_choice == FRAME_GIVEN)) {
        words[4] = "--frame";
        words[5] = frame;
    } else if (!comparison->is_partial) {
        words[4] = job->own->fast                                   ? "--fast"
                   : divergence_is_of_time(&comparison->divergence) ? "--on-time"
                   : job->request.picture_interval != 0             ? "--pixels"
                                                                    : NULL;
    }
    if (comparison->is_of_builds && job->their_options.foreign != NULL) {
        const char *const own_words[] = {
            job->their_options.foreign->path,
            "--frames",
            frames,
            job->request.sides[1].type == &builtin_target ? NULL : "--against",
            job->against,
            NULL};
        memcpy((void *)words, (const void *)own_words, sizeof own_words);
    }
    return session_command(job->session, "diff",
                           GROUP_INPUT | GROUP_GAME | GROUP_EMULATOR |
                               (job->their_options.foreign != NULL ? GROUP_MAP : 0U),
                           words);
}

static bool compare_and_report(void *task, struct error *error)
{
    struct job *const job = task;
    struct session *const session = job->session;
    struct comparison comparison;
    const bool is_stepped = job->request.sides[1].file == NULL &&
                            subject_kind_of(&job->their_options) == SUBJECT_FOREIGN &&
                            job->their_options.foreign->stepping != STEP_BY_SCAN;
    if (!(is_stepped ? programs_compare : comparison_run)(&job->request, &comparison, error)) {
        comparison_free(&comparison);
        return false;
    }
    const bool agrees = comparison.divergent_frames == 0;
    const uint64_t frame = agrees ? comparison.frames : comparison.divergence.frame;
    const bool is_blamed = !agrees && job->their_options.foreign == NULL;
    struct blame blame = {0};
    if (is_blamed) {
        blame_find(&blame, &comparison.divergence, job->request.sides[1].type, &session->options,
                   &session->plan);
    }
    char *const replay = replay_command(job, &comparison);
    struct result *const result =
        report_add_comparison(&job->reporting->report, subject_name_of(&session->options),
                              &comparison, is_blamed ? &blame : NULL, replay);
    reporting_name_model(result, session);
    if (!agrees && session->options.game != NULL) {
        reporting_offer_play(result, session, is_blamed ? job->request.sides[1].type : NULL,
                             job->request.plan == NULL ? job->against : NULL, frame);
    }
    free(replay);
    blame_free(&blame);
    comparison_free(&comparison);
    if (!job->own->open || job->their_options.foreign != NULL) {
        return true;
    }
    reporting_show(job->reporting);
    return vice_window_show(&session->options, &session->plan, frame, error);
}

bool diff_compare_and_report(struct job *job, struct error *error)
{
    return workers_run(job->workers, compare_and_report, job, job->session, error);
}

static bool diff_against(struct workers *workers, struct session *session, const char *against,
                         struct error *error)
{
    struct job job = diff_begin_job(workers, session, against);
    job.their_options = session->options;
    /* Stella is so much slower than any other target that it is worth more than one core. */
    job.their_options.jobs = workers->is_worker && job.own->fast ? 1 : count_jobs(job.own->jobs);
    job.request.sides[0] = (struct side){host_target.name, &host_target, &session->options, NULL};
    job.request.sides[1].options = &job.their_options;
    job.request.plan = &session->plan;
    const bool ok = (diff_names_file(against) ? open_file : choose_target)(&job, error) &&
                    (job.request.plan == NULL || session_read_input(session, error)) &&
                    diff_compare_and_report(&job, error);
    target_close(job.request.sides[1].file);
    return ok;
}

/* An option that none of the comparisons heeds must not seem to have been. */
static bool check_options(const struct session *session, struct error *error)
{
    const struct text_list *const against =
        &((const struct options *)session->arguments->own)->against;
    const unsigned of_target =
        names_foreign_prg(session->arguments) ? SUBJECT_FOREIGN : session->game.kind;
    unsigned kinds = against->count == 0 ? of_target : 0;
    const char *name =
        of_target == SUBJECT_FOREIGN ? session->options.prg_path : session->game.name;
    for (size_t at = 0; at < against->count; ++at) {
        const bool is_file = diff_names_file(against->items[at]);
        kinds |= is_file ? SUBJECT_FILES : of_target;
        name = is_file ? against->items[at] : name;
    }
    const struct options *const own = session->arguments->own;
    return arguments_check_against(session->arguments, name, kinds, error) &&
           session_check_vice_options(session, own->open, error);
}

static bool diff_game(const char *which, struct workers *workers, struct error *error)
{
    const struct options *const own = workers->reporting->arguments->own;
    struct session session;
    if (!session_open_subject(&session, workers->reporting->arguments, which, error)) {
        return false;
    }
    if (session.options.game == NULL) {
        return session_close(&session, diff_programs(workers, &session, error), error);
    }
    bool ok = check_options(&session, error);
    for (size_t n = 0; ok && (n == 0 || n < own->against.count); ++n) {
        const char *const against = own->against.items[n];
        const struct target_type *const type = against != NULL ? target_named(against) : NULL;
        if (own->all && type != NULL && (type->subjects & session.game.kind) == 0) {
            fprintf(stderr, "%s: left out, since %s cannot run it\n", which, against);
        } else {
            for (size_t at = 0; ok && at < session.models.count; ++at) {
                session.options.model = session.models.items[at];
                ok = diff_against(workers, &session, against, error);
            }
        }
    }
    return session_close(&session, ok, error);
}

static bool diff_all(struct workers *workers, struct error *error)
{
    const struct shared_options *const given = &workers->reporting->arguments->shared;
    if (given->data != NULL || given->prg != NULL) {
        return FAIL(error, STATUS_BAD_INPUT, "--all and --%s cannot go together",
                    given->data != NULL ? "data" : "prg");
    }
    char **const names = game_bundled_names();
    bool ok = *names != NULL || FAIL(error, STATUS_BAD_INPUT, "there are no games to compare");
    for (char **name = names; ok && *name != NULL; ++name) {
        ok = diff_game(*name, workers, error);
    }
    folder_free_list(names);
    return ok;
}

/* At most. */
static size_t count_comparisons(const struct arguments *arguments, bool is_of_traces)
{
    const struct options *const own = arguments->own;
    if (is_of_traces) {
        return own->against.count + arguments->operand_count - 1;
    }
    size_t games = 1;
    if (own->all) {
        char **const names = game_bundled_names();
        for (games = 0; names[games] != NULL; ++games) {
        }
        folder_free_list(names);
    }
    return games * (own->against.count > 0 ? own->against.count : 1) *
           (arguments->shared.model.value == MODEL_COUNT ? MODEL_COUNT : 1);
}

static bool diff_subjects(struct workers *workers, struct error *error)
{
    const struct arguments *const arguments = workers->reporting->arguments;
    const struct options *const own = arguments->own;
    const bool is_of_traces = !own->all && diff_begins_with_trace(arguments);
    if (!own->worker && !own->open) {
        const size_t count = count_comparisons(arguments, is_of_traces);
        workers_start(workers, count < count_jobs(own->jobs) ? count : count_jobs(own->jobs));
    }
    const bool ok = own->all       ? diff_all(workers, error)
                    : is_of_traces ? diff_traces(workers, error)
                                   : diff_game(arguments->operands[0], workers, error);
    workers_end(workers);
    return ok;
}

static bool diff(const struct arguments *arguments, struct error *error)
{
    const struct options *const own = arguments->own;
    if (own->all != (arguments->operand_count == 0)) {
        return FAIL(error, STATUS_BAD_INPUT, "diff needs GAME or --all: see twin64 diff --help");
    }
    struct reporting reporting = {.arguments = arguments};
    struct workers workers = {.reporting = &reporting};
    if (own->worker) {
        const bool ok = workers_attach(&workers, error) && diff_subjects(&workers, error);
        report_free(&reporting.report);
        return ok;
    }
    const bool ok = reporting_begin(&reporting, arguments, error) && diff_subjects(&workers, error);
    return reporting_end(&reporting, ok, error);
}

const struct command diff_command = {
    .name = "diff",
    .operands = "GAME",
    .max_operands = 2,
    .summary = "Compare the host with the 6502 build, or two PRGs, on every frame",
    .examples = "twin64 diff rooms --against vice --pixels\n"
                "twin64 diff rooms --against monitor.log --labels mine.lbl --map mine.json\n"
                "twin64 diff rooms --prg mine.prg --map mine.json\n"
                "twin64 diff plain.prg optimised.prg --seed 7\n"
                "twin64 diff any.prg --against vice --pixels --seed 1 --frames 500\n"
                "twin64 diff one.csv other.csv\n"
                "twin64 diff --all --seed 7 --frames 2000 --model ntsc",
    .options = {options, input_options, game_options, emulator_options, foreign_options,
                json_option, report_file_options},
    .own_size = sizeof(struct options),
    .subjects = SUBJECT_PROGRAMS,
    .models = MAY_RUN_BOTH_MODELS,
    .run = diff};
