#include <stdlib.h>

#include "analysis/profile/idle.h"
#include "app/cli/session.h"
#include "app/report/blame.h"
#include "app/report/chart.h"
#include "app/report/page.h"
#include "base/file.h"
#include "font.h"
#include "target/builtin/foreign.h"

#define MAX_START_FRAMES 500

struct options {
    const char *on;
    struct number_option budget;
    const char *png;
    const char *html;
    const char *idle;
};

static const struct option_spec options[] = {
    {"on", OPTION_TEXT, "TARGET", "6502 (the default) or vice", OWN(on)},
    {"budget", OPTION_NUMBER, "CYCLES", "fail if any frame but a load takes more", OWN(budget),
     .min = 1, .max = UINT32_MAX},
    {"png", OPTION_WRITE, "F", "save a chart of the frames", OWN(png)},
    {"html", OPTION_WRITE, "F.html", "write a page with a chart and every function", OWN(html)},
    {"idle", OPTION_TEXT, "LABEL",
     "with --sync: where a frame's work ends (default: found, on 6502)", OWN(idle),
     .subjects = SUBJECT_FOREIGN},
    {0}};

/* Without the debug file there are still the frames. */
static void watch_functions(struct summary *summary, struct target *target)
{
    struct error error;
    if (target->type == &builtin_target &&
        !functions_watch(&summary->functions, builtin_of(target), &error)) {
        fprintf(stderr, "twin64: no cycles by function: %s\n", error.message);
    }
}

/* Scans begin at RUN. Until a program first waits it is starting up, unless it never waits at all.
 */
static struct snapshot frame_of_work(struct idle_finder *finder, const struct session *session,
                                     uint64_t frame)
{
    const bool is_starting = session->foreign.stepping == STEP_BY_SCAN && !finder->had_idled &&
                             frame <= input_length(&session->plan) / 2 && frame < MAX_START_FRAMES;
    return (struct snapshot){.cycles = idle_end_frame(finder), .is_load = is_starting};
}

static bool measure(struct session *session, const struct target_type *type,
                    struct summary *summary, struct error *error)
{
    const bool finds_idle = session->options.game == NULL && type != &vice_target &&
                            ((const struct options *)session->arguments->own)->idle == NULL;
    struct playback playback;
    struct idle_finder *finder = NULL;
    session->options.draws = false;
    session->options.counts_cycles = !finds_idle;
    bool ok = playback_open_on(&playback, type, &session->options, &session->plan, error);
    struct target *const target = playback.target;
    if (ok) {
        snprintf(summary->description, sizeof summary->description, "%s", target->description);
        watch_functions(summary, target);
    }
    if (ok && finds_idle) {
        functions_begin_foreign(&summary->functions, &session->foreign);
        finder = idle_finder_new(builtin_foreign_machine(target), &summary->functions);
    }
    while (ok && playback_next(&playback, error)) {
        const struct snapshot *const snapshot =
            finds_idle ? NULL : target->type->read(target, error);
        ok = finds_idle || snapshot != NULL;
        if (ok) {
            const struct snapshot frame =
                finds_idle ? frame_of_work(finder, session, playback.frame) : *snapshot;
            functions_end_frame(&summary->functions, profile_add_frame(&summary->profile, &frame));
        }
    }
    playback_close(&playback);
    free(finder);
    if (!ok || playback.failed) {
        blame_explain(&playback, &session->options, &session->plan, error);
    }
    return ok && !playback.failed;
}

static bool write_page(const struct summary *summary, const char *path, struct error *error)
{
    struct output output;
    if (!output_open(&output, path, error)) {
        return false;
    }
    page_write_profile(summary, output.file);
    return output_close(&output, true, error);
}

static bool show_results(const struct arguments *arguments, struct summary *summary,
                         struct error *error)
{
    const struct options *const own = arguments->own;
    const char *const png = own->png;
    if (summary->profile.frames == 0) {
        return FAIL(error, STATUS_BAD_INPUT, "the input has no frames, so nothing was measured");
    }
    if (png != NULL) {
        static struct picture chart;
        chart_draw(&chart, &summary->profile, summary->name, summary->model, font_glyphs);
        if (!picture_write_png(&chart, png, error)) {
            return false;
        }
    }
    functions_finish(&summary->functions);
    if (own->html != NULL && !write_page(summary, own->html, error)) {
        return false;
    }
    (arguments->shared.json ? summary_print_json : summary_print)(
        summary, arguments_count_printed(arguments) > 0 ? stderr : stdout);
    return summary->profile.frames_over == 0 || FAIL(error, STATUS_FAILED, "%s", "");
}

static bool profile(const struct arguments *arguments, struct error *error)
{
    const struct options *const own = arguments->own;
    struct session session;
    if (arguments_count_printed(arguments) > 1) {
        return FAIL(error, STATUS_BAD_INPUT, "two outputs cannot share standard output");
    }
    if (!session_open(&session, arguments, arguments->operands[0], error)) {
        return false;
    }
    struct summary *const summary = memory_new(1, sizeof *summary);
    summary->name = subject_name_of(&session.options);
    summary->is_foreign = session.options.game == NULL;
    summary->stepping = session.foreign.stepping;
    summary->model = session.options.model;
    summary->scans_per_frame =
        session.options.game != NULL ? game_timing_of(&session.game)->scans_per_frame : 1;
    summary->profile.budget = session_budget(&session, own->budget);
    const struct target_type *const type = session_find_target(&session, own->on, NULL, error);
    const bool ok =
        type != NULL &&
        (type != &host_target ||
         FAIL(error, STATUS_BAD_INPUT, "the host has no cycles: use 6502 or vice")) &&
        (own->idle == NULL ||
         labels_resolve(&session.foreign.labels, own->idle, &session.foreign.idle, error)) &&
        measure(&session, type, summary, error) && show_results(arguments, summary, error);
    functions_free(&summary->functions);
    free(summary);
    return session_close(&session, ok, error);
}

const struct command profile_command = {
    .name = "profile",
    .operands = "GAME",
    .max_operands = 1,
    .summary = "Count the 6502's cycles by frame and by function",
    .examples = "twin64 profile rooms --html rooms.html\n"
                "twin64 profile lanes --seed 3 --frames 20000 --budget 4500\n"
                "twin64 profile game.prg --seed 1\n"
                "twin64 profile rooms --on vice --json",
    .options = {options, input_options, game_options, emulator_options, foreign_options,
                json_option},
    .own_size = sizeof(struct options),
    .subjects = SUBJECT_C64_PROGRAMS,
    .run = profile};
