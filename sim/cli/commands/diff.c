#include <inttypes.h>
#include <stdlib.h>

#include "base/folder.h"
#include "blame/blame.h"
#include "cli/captures.h"
#include "compare/batches.h"
#include "report/divergence.h"
#include "target/vice_window.h"

#define PICTURE_INTERVAL 50

static const struct option_spec options[] = {
    {"against", OPTION_READ, "TARGET|F", "a target, or a trace, dump or snapshot", .repeats = true},
    {"all", OPTION_FLAG, .help = "every bundled game, in place of GAME"},
    {"pixels", OPTION_FLAG, .help = "also compare the pictures, every 50th and the last"},
    {"pixels-every", OPTION_NUMBER, "N", "the same, for every Nth", .min = 1, .max = MAX_FRAMES},
    {"fast", OPTION_FLAG, .help = "against vice: the state alone, many frames at a time"},
    {"keep-going", OPTION_FLAG, .help = "count every divergent frame, and not only the first"},
    {"open", OPTION_FLAG, .help = "open VICE's window at the first divergent frame, or the last",
     .is_c64_only = true},
    {0}};

static char *replay_command(const struct session *session, const struct comparison *comparison,
                            const struct lockstep_options *how)
{
    char frames[24];
    snprintf(frames, sizeof frames, "%" PRIu64,
             comparison->first_frame > 0 ? comparison->first_frame : 1);
    const char *const mode = arguments_has(session->arguments, "fast") ? "--fast"
                             : how->picture_interval != 0              ? "--pixels"
                                                                       : NULL;
    return session_command(
        session, "diff", "frames",
        (const char *[]){"--frames", frames, "--against", how->against->name, mode, NULL});
}

static bool compare(const struct session *session, const struct lockstep_options *how,
                    struct comparison *comparison, struct error *error)
{
    if (!arguments_has(session->arguments, "fast")) {
        return lockstep_compare(&session->options, &session->plan, how, comparison, error);
    }
    if (how->against != &vice_target || how->picture_interval != 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "--fast goes with --against vice, and compares no pixels");
    }
    return batches_compare(&session->options, &session->plan, how->keeps_going, comparison, error);
}

static bool diff_against(struct session *session, const char *against, struct reporting *reporting,
                         struct error *error)
{
    const struct arguments *const arguments = session->arguments;
    const struct lockstep_options how = {
        .against = target_find(&session->game, against, error),
        .picture_interval = (uint64_t)arguments_number(
            arguments, "pixels-every", arguments_has(arguments, "pixels") ? PICTURE_INTERVAL : 0),
        .keeps_going = arguments_has(arguments, "keep-going")};
    struct comparison comparison = {0};
    const bool ok = how.against != NULL && compare(session, &how, &comparison, error) &&
                    (comparison.divergent_frames == 0 ||
                     comparison_add_history(&comparison, &session->options, &session->plan, error));
    if (ok) {
        blame_add(&comparison, &session->options, &session->plan);
        char *const replay = replay_command(session, &comparison, &how);
        struct result *const result =
            report_add_comparison(&reporting->report, session->game.name, &comparison, replay);
        if (result->outcome == OUTCOME_FAILED) {
            reporting_offer_play(result, session, NULL, comparison.first_frame);
        }
        free(replay);
    }
    const uint64_t frame =
        comparison.divergent_frames > 0 ? comparison.first_frame : comparison.frames;
    comparison_free(&comparison);
    reporting_show(reporting);
    return ok && (!arguments_has(arguments, "open") ||
                  vice_window_show(&session->options, &session->plan, frame, error));
}

static bool diff_capture(struct session *session, const char *against, struct reporting *reporting,
                         struct error *error)
{
    static const char *const refused[] = {"open", "fast"};
    for (size_t at = 0; at < COUNT_OF(refused); ++at) {
        if (arguments_has(session->arguments, refused[at])) {
            return FAIL(error, STATUS_BAD_INPUT,
                        "--%s goes with a target that runs the game's own PRG", refused[at]);
        }
    }
    return captures_diff(session, against, &reporting->report, error);
}

static bool diff_game(const char *which, struct reporting *reporting, struct error *error)
{
    const struct arguments *const arguments = reporting->arguments;
    struct session session;
    if (!session_open_game(&session, arguments, which, error)) {
        return false;
    }
    bool ok = true;
    for (size_t n = 0; ok && (n == 0 || arguments_find(arguments, "against", n) != NULL); ++n) {
        const struct argument *const given = arguments_find(arguments, "against", n);
        const char *const against = given != NULL ? given->text : NULL;
        if (against != NULL && arguments_has(arguments, "all") &&
            target_is_foreign(&session.game, against)) {
            fprintf(stderr, "%s: left out, since %s cannot run it\n", which, against);
            continue;
        }
        ok = captures_is_named(&session, against)
                 ? diff_capture(&session, against, reporting, error)
                 : session_read_input(&session, error) &&
                       diff_against(&session, against, reporting, error);
        reporting_show(reporting);
    }
    return session_close(&session, ok, error);
}

static bool diff_all(struct reporting *reporting, struct error *error)
{
    char **const names = game_bundled_names();
    bool ok = arguments_exclude(reporting->arguments, "all", "data", error) &&
              arguments_exclude(reporting->arguments, "all", "prg", error) &&
              (*names != NULL || FAIL(error, STATUS_BAD_INPUT, "there are no games to compare"));
    for (char **name = names; ok && *name != NULL; ++name) {
        ok = diff_game(*name, reporting, error);
    }
    folder_free_list(names);
    return ok;
}

static bool diff(const struct arguments *arguments, struct error *error)
{
    const bool is_all = arguments_has(arguments, "all");
    if (is_all != (arguments->operand_count == 0)) {
        return FAIL(error, STATUS_BAD_INPUT, "diff needs GAME or --all: see twin64 diff --help");
    }
    struct reporting reporting;
    const bool ok =
        reporting_begin(&reporting, arguments, error) &&
        (is_all                        ? diff_all(&reporting, error)
         : captures_is_pair(arguments) ? captures_diff_pair(&reporting, error)
                                       : diff_game(arguments->operands[0], &reporting, error));
    return reporting_end(&reporting, ok, error);
}

const struct command diff_command = {
    .name = "diff",
    .operands = "GAME",
    .max_operands = 2,
    .summary = "Compare the host with the 6502 build on every frame",
    .examples = "twin64 diff rooms --against vice --pixels\n"
                "twin64 diff rooms --against monitor.log --labels mine.lbl --map mine.json\n"
                "twin64 diff rooms --against vice --prg mine.prg --map mine.json --sync loop\n"
                "twin64 diff one.csv other.csv\n"
                "twin64 diff --all --seed 7 --frames 2000 --model ntsc",
    .options = {options, input_options, game_options, emulator_options, foreign_options,
                capture_options, report_options},
    .takes_any_machine = true,
    .run = diff};
