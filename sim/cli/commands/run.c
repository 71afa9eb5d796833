#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "audio/wav.h"
#include "base/json.h"
#include "blame/blame.h"
#include "cli/foreign.h"
#include "cli/session.h"
#include "target/builtin.h"
#include "target/playback.h"
#include "trace/writer.h"
#include "vcs/flicker.h"
#include "video/text.h"

static const struct option_spec options[] = {
    {"on", OPTION_TEXT, "TARGET", .help = "where it runs (default: host)"},
    {"trace", OPTION_WRITE, "F.csv", .help = "write every frame's state; - is standard output"},
    {"png", OPTION_WRITE, "F", .help = "save a picture of the last frame"},
    {"wav", OPTION_WRITE, "F", .help = "save the sound of the whole run"},
    {"screen", OPTION_FLAG, .help = "print the last frame's screen as text", .is_c64_only = true},
    {"transcript", OPTION_FLAG, .help = "print every line that a text game printed"},
    {"objects", OPTION_FLAG, .help = "print how often a 2600 game's multiplexer drew each object"},
    {0}};

struct run {
    struct session session;
    const struct target_type *type;
    struct playback playback;
    struct target *target; /* the playback's own host, or another that follows it */
    struct trace_writer trace;
    struct wav wav;
    bool has_trace;
    bool has_wav;
    bool has_transcript;
    bool has_objects;
    struct flicker flicker;
    cJSON *json; /* or NULL */
};

static void print_line(struct run *run, const char *list, const uint8_t *codes)
{
    char text[SCREEN_COLUMNS + 1];
    screen_line_to_text(codes, text);
    if (run->json == NULL) {
        puts(text);
        return;
    }
    cJSON *const lines = cJSON_GetObjectItem(run->json, list);
    cJSON_AddItemToArray(lines != NULL ? lines : cJSON_AddArrayToObject(run->json, list),
                         cJSON_CreateString(text));
}

static bool observe(struct run *run, struct error *error)
{
    const struct snapshot *const snapshot = run->type->read(run->target, error);
    if (snapshot == NULL) {
        return false;
    }
    uint8_t line[SCREEN_COLUMNS];
    if (run->has_transcript && game_printed_line(&run->session.game, snapshot->state, line)) {
        print_line(run, "transcript", line);
    }
    if (run->has_objects) {
        flicker_count(&run->flicker, snapshot->state);
    }
    if (run->has_wav && !wav_write_frame(&run->wav, snapshot, error)) {
        return false;
    }
    return !run->has_trace ||
           trace_write(&run->trace, run->playback.frame, run->playback.input, snapshot->state) ||
           FAIL(error, STATUS_BAD_INPUT, "cannot write %s", run->trace.output.path);
}

static bool play_frames(struct run *run, struct error *error)
{
    const bool is_observed =
        run->has_trace || run->has_wav || run->has_transcript || run->has_objects;
    while (playback_next(&run->playback, error)) {
        if ((run->type != &host_target &&
             !run->type->step(run->target, run->playback.input, error)) ||
            (is_observed && !observe(run, error))) {
            playback_explain(&run->session.game, run->type, run->playback.frame, error);
            return false;
        }
    }
    if (run->playback.failed) {
        playback_explain(&run->session.game, &host_target, run->playback.frame, error);
    }
    return !run->playback.failed;
}

static void print_state(struct run *run, const uint8_t *state)
{
    const struct game *const game = &run->session.game;
    int64_t *const values = memory_new(game->column_count, sizeof *values);
    game_column_values(game, state, values);
    cJSON *const fields = run->json != NULL ? cJSON_AddObjectToObject(run->json, "state") : NULL;
    if (fields == NULL) {
        printf("%s: %" PRIu64 " frames on %s\n", game->name, run->playback.frame, run->type->name);
    }
    for (size_t at = 0; at < game->column_count; ++at) {
        if (fields != NULL) {
            cJSON_AddNumberToObject(fields, game->columns[at].name, (double)values[at]);
        } else {
            printf("  %-20s %" PRId64 "\n", game->columns[at].name, values[at]);
        }
    }
    free(values);
}

static bool save_picture(struct run *run, const char *path, struct error *error)
{
    struct picture *const picture = memory_new(1, sizeof *picture);
    const bool ok =
        run->type->picture(run->target, picture, error) && picture_write_png(picture, path, error);
    free(picture);
    return ok;
}

/* How many of the options print to standard output. */
static size_t count_printers(const struct arguments *arguments)
{
    size_t count = (arguments_has(arguments, "screen") || arguments_has(arguments, "transcript") ||
                    arguments_has(arguments, "objects") || arguments_has(arguments, "json"));
    for (size_t at = 0; at < arguments->count; ++at) {
        count += arguments->given[at].spec->kind == OPTION_WRITE &&
                 strcmp(arguments->given[at].text, "-") == 0;
    }
    return count;
}

static bool show_end(struct run *run, struct error *error)
{
    const struct arguments *const arguments = run->session.arguments;
    const char *const png = arguments_text(arguments, "png");
    const struct snapshot *const snapshot = run->type->read(run->target, error);
    if (snapshot == NULL) {
        return false;
    }
    if (run->json != NULL) {
        cJSON_AddStringToObject(run->json, "game", run->session.game.name);
        cJSON_AddStringToObject(run->json, "on", run->target->description);
        cJSON_AddNumberToObject(run->json, "frames", (double)run->playback.frame);
    }
    if (run->json != NULL || count_printers(arguments) == 0) {
        print_state(run, snapshot->state);
    }
    if (run->has_objects && run->json != NULL) {
        cJSON_AddItemToObject(run->json, "objects", flicker_to_json(&run->flicker));
    } else if (run->has_objects) {
        flicker_print(&run->flicker, stdout);
    }
    for (size_t row = 0; arguments_has(arguments, "screen") && row < SCREEN_ROWS; ++row) {
        print_line(run, "screen", screen_shown(&snapshot->c64) + SCREEN_CELL(row, 0));
    }
    return png == NULL || save_picture(run, png, error);
}

static bool play(struct run *run, struct error *error)
{
    const struct target_options *const wanted = &run->session.options;
    const bool is_host = run->type == &host_target;
    if (!playback_open(&run->playback, wanted, &run->session.plan, is_host, error)) {
        return false;
    }
    run->target = is_host ? run->playback.host : run->type->open(wanted, error);
    if (run->target == NULL) {
        playback_explain(wanted->game, run->type, 0, error);
    }
    const bool ok = run->target != NULL && play_frames(run, error) && show_end(run, error);
    if (!is_host) {
        target_close(run->target);
    }
    playback_close(&run->playback);
    if (!ok && error->status == STATUS_FAILED && run->type == &builtin_target &&
        !run->playback.failed) {
        blame_fault(wanted, &run->session.plan, run->playback.frame, error);
    }
    return ok;
}

static bool check_request(const struct run *run, struct error *error)
{
    if (run->type == &host_target && run->session.options.prg_path != NULL) {
        return FAIL(error, STATUS_BAD_INPUT, "the host cannot run a PRG: name a target with --on");
    }
    if (run->has_objects && game_is_c64(&run->session.game)) {
        return game_refuse(&run->session.game, "--objects", NULL, error);
    }
    return !run->has_transcript || run->session.game.module->game->printed != NULL ||
           FAIL(error, STATUS_BAD_INPUT, "%s prints no text to make a transcript of",
                run->session.game.name);
}

static bool open_wav(struct run *run, struct error *error)
{
    const struct session *const session = &run->session;
    const uint64_t least_frames =
        session->plan.frames != 0 ? session->plan.frames : session->script.frames;
    return !run->has_wav || wav_open(&run->wav, arguments_text(session->arguments, "wav"),
                                     &session->options, least_frames, error);
}

static bool run_game(const struct arguments *arguments, struct error *error)
{
    const char *const on = arguments_text(arguments, "on");
    const char *const trace = arguments_text(arguments, "trace");
    struct run run = {.has_trace = trace != NULL,
                      .has_wav = arguments_has(arguments, "wav"),
                      .has_transcript = arguments_has(arguments, "transcript"),
                      .has_objects = arguments_has(arguments, "objects")};
    if (count_printers(arguments) > 1) {
        return FAIL(error, STATUS_BAD_INPUT, "two outputs cannot share standard output");
    }
    if (foreign_is_named(arguments)) {
        return foreign_run(arguments, error);
    }
    if (!session_open(&run.session, arguments, arguments->operands[0], error)) {
        return false;
    }
    run.type = target_find(&run.session.game, on != NULL ? on : host_target.name, error);
    run.session.options.draws =
        arguments_has(arguments, "png") || arguments_has(arguments, "screen") || run.has_wav;
    run.json = arguments_has(arguments, "json") ? cJSON_CreateObject() : NULL;
    bool ok = run.type != NULL && check_request(&run, error) && open_wav(&run, error) &&
              (!run.has_trace || trace_open(&run.trace, trace, &run.session.game, error));
    if (ok) {
        ok = play(&run, error);
        /* The frames before a game's own failure are what its author will want to read. */
        struct error unwritten;
        const bool keeps = ok || error->status == STATUS_FAILED;
        ok = (!run.has_trace || trace_close(&run.trace, keeps, ok ? error : &unwritten)) && ok;
    }
    ok = wav_close(&run.wav, ok, error);
    if (ok && run.json != NULL) {
        json_print(run.json, stdout);
    } else {
        cJSON_Delete(run.json);
    }
    return session_close(&run.session, ok, error);
}

const struct command run_command = {
    .name = "run",
    .operands = "GAME",
    .max_operands = 1,
    .summary = "Run a game with no window, for its state, trace, picture or sound",
    .examples = "twin64 run rooms --trace rooms.csv\n"
                "twin64 run rooms --model ntsc --wav rooms.wav\n"
                "twin64 run mine.prg --on vice --sync loop --map mine.json --seed 1 --trace -\n"
                "twin64 run rooms --on vice --frames 400 --png rooms.png --screen",
    .options = {options, input_options, game_options, emulator_options, foreign_options,
                json_option},
    .saves = true,
    .takes_any_machine = true,
    .run = run_game};
