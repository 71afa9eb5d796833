#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "blame/blame.h"
#include "cli/foreign.h"
#include "cli/session.h"
#include "font.h"
#include "profile/chart.h"
#include "profile/summary.h"
#include "target/playback.h"

static const struct option_spec options[] = {
    {"on", OPTION_TEXT, "TARGET", .help = "6502 (the default) or vice"},
    {"budget", OPTION_NUMBER, "CYCLES", "fail if any frame takes more", .min = 1,
     .max = UINT32_MAX},
    {"png", OPTION_WRITE, "F", .help = "save a chart of the frames"},
    {"idle", OPTION_TEXT, "LABEL", .help = "with --sync: where a frame's work ends"},
    {0}};

/* The host plays too, since it turns a script into each frame's input. */
static bool play(struct playback *playback, struct target *target, struct summary *summary,
                 struct error *error)
{
    while (playback_next(playback, error)) {
        const struct snapshot *snapshot = NULL;
        if (!target->type->step(target, playback->input, error) ||
            (snapshot = target->type->read(target, error)) == NULL) {
            return false;
        }
        summary->missed_frames = snapshot->missed_frames;
        functions_end_frame(&summary->functions, profile_add(&summary->profile, snapshot->cycles));
    }
    return !playback->failed;
}

/* Without the debug file there are still the frames. */
static void watch_functions(struct summary *summary, struct target *target)
{
    struct error error;
    if (target->type == &builtin_target &&
        !functions_watch(&summary->functions, builtin_of(target), &error)) {
        fprintf(stderr, "twin64: no cycles by function: %s\n", error.message);
    }
}

static bool measure_game(struct session *session, const struct target_type *type,
                         struct summary *summary, struct error *error)
{
    struct disk disk;
    struct target_options rules_only = session->options;
    rules_only.draws = false;
    struct playback playback;
    if (!playback_open(&playback, &rules_only, &session->plan, false, error)) {
        return false;
    }
    disk_copy(&disk, &session->disk);
    rules_only.disk = &disk;
    struct target *const target = type->open(&rules_only, error);
    if (target != NULL) {
        snprintf(summary->description, sizeof summary->description, "%s", target->description);
        watch_functions(summary, target);
    }
    const bool ok = target != NULL && play(&playback, target, summary, error);
    target_close(target);
    disk_close(&disk);
    playback_close(&playback);
    if (!ok) {
        playback_explain(&session->game, playback.failed ? &host_target : type, playback.frame,
                         error);
    }
    if (!ok && error->status == STATUS_FAILED && !playback.failed && type == &builtin_target) {
        blame_fault(&session->options, &session->plan, playback.frame, error);
    }
    return ok;
}

static bool show_results(const struct arguments *arguments, struct summary *summary,
                         struct error *error)
{
    const char *const png = arguments_text(arguments, "png");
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
    (arguments_has(arguments, "json") ? summary_print_json : summary_print)(
        summary, png != NULL && strcmp(png, "-") == 0 ? stderr : stdout);
    return summary->profile.frames_over == 0 || FAIL(error, STATUS_FAILED, "%s", "");
}

static bool profile_game(const struct arguments *arguments, struct summary *summary,
                         struct error *error)
{
    struct session session;
    if (arguments->operand_count == 0 || arguments_has(arguments, "idle")) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "profile needs GAME, or a PRG with --sync, which --idle goes with");
    }
    if (!session_open(&session, arguments, arguments->operands[0], error)) {
        return false;
    }
    const struct target_type *const type =
        target_find(&session.game, arguments_text(arguments, "on"), error);
    summary->name = session.game.name;
    const bool ok = type != NULL &&
                    (type != &host_target ||
                     FAIL(error, STATUS_BAD_INPUT, "the host has no cycles: use 6502 or vice")) &&
                    measure_game(&session, type, summary, error) &&
                    show_results(arguments, summary, error);
    return session_close(&session, ok, error);
}

static bool profile_foreign(const struct arguments *arguments, struct summary *summary,
                            struct error *error)
{
    struct foreign_cycles measured;
    const bool ok = foreign_measure(arguments, &measured, error);
    for (size_t frame = 0; ok && frame < measured.count; ++frame) {
        profile_add(&summary->profile, measured.cycles[frame]);
    }
    free(measured.cycles);
    summary->name = measured.name;
    memcpy(summary->description, measured.description, sizeof summary->description);
    return ok && show_results(arguments, summary, error);
}

static bool profile(const struct arguments *arguments, struct error *error)
{
    struct summary *const summary = memory_new(1, sizeof *summary);
    summary->model = (enum model)arguments_number(arguments, "model", MODEL_PAL);
    summary->profile.budget = (uint32_t)arguments_number(arguments, "budget", 0);
    const bool ok =
        (foreign_is_named(arguments) ? profile_foreign : profile_game)(arguments, summary, error);
    functions_free(&summary->functions);
    free(summary);
    return ok;
}

const struct command profile_command = {
    .name = "profile",
    .operands = "GAME",
    .max_operands = 1,
    .summary = "Count the 6502's cycles by frame and by function",
    .examples = "twin64 profile rooms --png rooms.png\n"
                "twin64 profile lanes --seed 3 --frames 20000 --budget 4500\n"
                "twin64 profile rooms --on vice --json",
    .options = {options, input_options, game_options, emulator_options, foreign_options,
                json_option},
    .run = profile};
