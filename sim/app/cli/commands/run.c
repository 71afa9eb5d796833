#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "app/cli/session.h"
#include "app/report/blame.h"
#include "app/report/flicker.h"
#include "app/report/programs.h"
#include "app/report/wav.h"
#include "base/json.h"
#include "formats/gif.h"
#include "formats/trace/writer.h"
#include "hardware/video/text.h"
#include "target/machine_view.h"
#include "target/mapped.h"

struct options {
    const char *on;
    const char *trace;
    const char *png;
    const char *gif;
    const char *wav;
    bool screen;
    bool transcript;
    bool objects;
    bool sanitize;
};

static const struct option_spec options[] = {
    {"on", OPTION_TEXT, "TARGET", "where it runs (default: host for a game, 6502 for a PRG)",
     OWN(on)},
    {"trace", OPTION_WRITE, "F.csv", "write every frame's state; - is standard output", OWN(trace)},
    {"png", OPTION_WRITE, "F", "save a picture of the last frame", OWN(png)},
    {"gif", OPTION_WRITE, "F", "save a clip of the whole run", OWN(gif)},
    {"wav", OPTION_WRITE, "F", "save the sound of the whole run", OWN(wav),
     .subjects = SUBJECT_GAMES},
    {"screen", OPTION_FLAG, NULL, "print the last frame's screen as text", OWN(screen),
     .subjects = SUBJECT_C64_PROGRAMS},
    {"transcript", OPTION_FLAG, NULL, "print every line that a text game printed", OWN(transcript),
     .subjects = SUBJECT_GAMES},
    {"objects", OPTION_FLAG, NULL, "print how often a 2600 game's multiplexer drew each object",
     OWN(objects), .subjects = SUBJECT_VCS_GAME},
    {"sanitize", OPTION_FLAG, NULL, "report the faults of a PRG that fuzz looks for", OWN(sanitize),
     .subjects = SUBJECT_FOREIGN},
    {0}};

struct run {
    const struct options *own;
    struct session session;
    struct playback playback;
    struct known_faults faults;
    int64_t *room; /* for a frame's values */
    struct trace_writer trace;
    struct wav wav;
    struct gif *gif; /* or NULL */
    struct flicker flicker;
    cJSON *json; /* or NULL */
};

/* A foreign program's own characters are read as the ROM's, which most of them follow. */
static enum font font_of(const struct snapshot *snapshot)
{
    enum {
        ROM_LOWER_CASE = 0x06 /* in VIC_MEMORY */
    };
    return snapshot->values == NULL ? screen_font(&snapshot->c64)
           : snapshot->machine != NULL &&
                   (snapshot->machine->vic[VIC_MEMORY] & 0x0E) == ROM_LOWER_CASE
               ? FONT_ROM_LOWER
               : FONT_ROM_UPPER;
}

static void print_line(struct run *run, const char *list, const struct snapshot *snapshot,
                       const uint8_t *codes)
{
    char text[SCREEN_COLUMNS + 1];
    screen_line_to_text(codes, font_of(snapshot), text);
    if (run->json == NULL) {
        puts(text);
        return;
    }
    cJSON *const lines = cJSON_GetObjectItem(run->json, list);
    cJSON_AddItemToArray(lines != NULL ? lines : cJSON_AddArrayToObject(run->json, list),
                         cJSON_CreateString(text));
}

static const int64_t *read_values(struct run *run, const struct snapshot *snapshot,
                                  struct error *error)
{
    const int64_t *const values =
        snapshot_values(snapshot, &run->playback.target->schema, run->room, error);
    if (values == NULL) {
        error_prefix(error, "at frame %" PRIu64 ", ", run->playback.frame);
    }
    return values;
}

static bool add_to_clip(struct run *run, struct error *error)
{
    static struct picture picture;
    struct target *const target = run->playback.target;
    return target->type->picture(target, &picture, error) &&
           gif_add(run->gif, (const struct picture *[]){&picture}, 1,
                   frame_seconds_of(&run->session.options), error);
}

static bool observe(struct run *run, struct error *error)
{
    const struct options *const own = run->own;
    struct target *const target = run->playback.target;
    const struct snapshot *const snapshot = target->type->read(target, error);
    if (snapshot == NULL) {
        return false;
    }
    uint8_t line[SCREEN_COLUMNS];
    if (own->transcript && game_printed_line(&run->session.game, snapshot->state, line)) {
        print_line(run, "transcript", snapshot, line);
    }
    if (own->objects) {
        flicker_count(&run->flicker, snapshot->state);
    }
    if (own->wav != NULL && !wav_write_frame(&run->wav, snapshot, error)) {
        return false;
    }
    if (own->trace == NULL) {
        return true;
    }
    const int64_t *const values = read_values(run, snapshot, error);
    return values != NULL &&
           (trace_write(&run->trace, run->playback.frame, run->playback.input, values) ||
            FAIL(error, STATUS_BAD_INPUT, "cannot write %s", run->trace.output.path));
}

static bool print_state(struct run *run, const struct snapshot *snapshot, struct error *error)
{
    const struct target *const target = run->playback.target;
    const struct schema *const schema = &target->schema;
    const int64_t *const values = read_values(run, snapshot, error);
    if (values == NULL) {
        return false;
    }
    cJSON *const fields = run->json != NULL ? cJSON_AddObjectToObject(run->json, "state") : NULL;
    if (fields == NULL) {
        printf("%s: %" PRIu64 " frames on %s\n", subject_name_of(&run->session.options),
               run->playback.frame, target->type->name);
        if (run->session.options.game == NULL) {
            printf("  %s\n", stepping_in_words(run->session.foreign.stepping));
        }
    }
    for (size_t at = 0; at < schema->count; ++at) {
        if (fields != NULL) {
            cJSON_AddNumberToObject(fields, schema->columns[at].name, (double)values[at]);
        } else {
            printf("  %-20s %" PRId64 "\n", schema->columns[at].name, values[at]);
        }
    }
    return true;
}

static bool save_picture(struct target *target, const char *path, struct error *error)
{
    struct picture *const picture = memory_new(1, sizeof *picture);
    const bool ok =
        target->type->picture(target, picture, error) && picture_write_png(picture, path, error);
    free(picture);
    return ok;
}

/* How many of the options print to standard output. */
static size_t count_printers(const struct arguments *arguments)
{
    const struct options *const own = arguments->own;
    return (own->screen || own->transcript || own->objects || arguments->shared.json) +
           arguments_count_printed(arguments);
}

/* NULL if a foreign program has --sync, and its map names none. */
static const uint8_t *screen_of(const struct snapshot *snapshot)
{
    const struct drawing *const drawing = snapshot->drawing;
    return snapshot->c64.bank != NULL ? screen_shown(&snapshot->c64)
           : drawing != NULL && drawing->parts[REGION_SCREEN].count > 0
               ? drawing->starts[REGION_SCREEN]
           : snapshot->machine != NULL ? snapshot->machine->ram + view_screen(snapshot->machine)
                                       : NULL;
}

static bool show_end(struct run *run, struct error *error)
{
    const struct options *const own = run->own;
    struct target *const target = run->playback.target;
    const struct snapshot *const snapshot = target->type->read(target, error);
    if (snapshot == NULL) {
        return false;
    }
    if (own->screen && screen_of(snapshot) == NULL) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "--screen needs a --map with, say, \"screen\": \"$0400\"");
    }
    if (run->json != NULL) {
        cJSON_AddStringToObject(run->json, "game", subject_name_of(&run->session.options));
        cJSON_AddStringToObject(run->json, "on", target->description);
        cJSON_AddNumberToObject(run->json, "frames", (double)run->playback.frame);
        if (run->session.options.game == NULL) {
            cJSON_AddStringToObject(run->json, "step",
                                    stepping_name(run->session.foreign.stepping));
        }
    }
    if ((run->json != NULL || count_printers(run->session.arguments) == 0) &&
        !print_state(run, snapshot, error)) {
        return false;
    }
    if (own->objects && run->json != NULL) {
        cJSON_AddItemToObject(run->json, "objects", flicker_to_json(&run->flicker));
    } else if (own->objects) {
        flicker_print(&run->flicker, stdout);
    }
    for (size_t row = 0; own->screen && row < SCREEN_ROWS; ++row) {
        print_line(run, "screen", snapshot, screen_of(snapshot) + SCREEN_CELL(row, 0));
    }
    return own->png == NULL || save_picture(target, own->png, error);
}

static bool open_trace(struct run *run, const struct schema *schema, struct error *error)
{
    const char **const names = memory_new(schema->count + 1, sizeof *names);
    for (size_t at = 0; at < schema->count; ++at) {
        names[at] = schema->columns[at].name;
    }
    const uint8_t inputs = run->playback.stream.game->inputs;
    const bool ok =
        (schema->count > 0 ||
         FAIL(
             error, STATUS_BAD_INPUT,
             "--trace needs a --map that names the labels to trace, or a debug file with types")) &&
        trace_open(&run->trace, run->own->trace, names, schema->count, inputs, error);
    free((void *)names);
    return ok;
}

static bool play_frames(struct run *run, struct error *error)
{
    const struct options *const own = run->own;
    const struct schema *const schema = &run->playback.target->schema;
    const bool is_observed =
        own->trace != NULL || own->wav != NULL || own->transcript || own->objects;
    if (own->trace != NULL && !open_trace(run, schema, error)) {
        return false;
    }
    run->room = memory_new(schema->count + 1, sizeof *run->room);
    run->playback.target->frame = (uint64_t)run->session.arguments->shared.frame.value;
    bool ok = true;
    while (ok && playback_next(&run->playback, error)) {
        ok = (!is_observed || observe(run, error)) && (run->gif == NULL || add_to_clip(run, error));
    }
    ok = ok && !run->playback.failed && show_end(run, error);
    free(run->room);
    /* The frames before a program's own failure are what its author will want to read. */
    struct error unwritten;
    const bool keeps = ok || error->status == STATUS_FAILED;
    return (own->trace == NULL || trace_close(&run->trace, keeps, ok ? error : &unwritten)) && ok;
}

static void print_fault(void *context, uint64_t frame, const char *message)
{
    fprintf(stderr, "twin64: %s: at frame %" PRIu64 ", it %s\n", subject_name_of(context), frame,
            message);
}

static bool play(struct run *run, const struct target_type *type, struct error *error)
{
    struct session *const session = &run->session;
    session->options.draws =
        run->own->png != NULL || run->own->screen || run->own->wav != NULL || run->gif != NULL;
    session->options.picture_interval = run->gif != NULL;
    session->options.saves = true;
    session->options.is_followed = session->options.checks_faults = run->own->sanitize;
    run->faults = (struct known_faults){.report = print_fault, .context = &session->options};
    session->options.known_faults = &run->faults;
    if (run->own->sanitize && type == &vice_target) {
        return FAIL(error, STATUS_BAD_INPUT, "--sanitize needs the built-in machine");
    }
    const bool ok =
        playback_open_on(&run->playback, type, &session->options, &session->plan, error) &&
        play_frames(run, error);
    playback_close(&run->playback);
    if (!ok) {
        blame_explain(&run->playback, &session->options, &session->plan, error);
    }
    return ok;
}

static bool prepare(struct run *run, struct error *error)
{
    const struct session *const session = &run->session;
    if ((uint64_t)session->arguments->shared.frame.value > 1) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "--frame is 0 if --sync comes before the program's step, and 1 if after");
    }
    if (run->own->transcript && session->game.module->game->printed == NULL) {
        return FAIL(error, STATUS_BAD_INPUT, "%s prints no text to make a transcript of",
                    session->game.name);
    }
    if (run->own->gif != NULL && (run->gif = gif_open(run->own->gif, error)) == NULL) {
        return false;
    }
    return run->own->wav == NULL || wav_open(&run->wav, run->own->wav, &session->options,
                                             input_length(&session->plan), error);
}

static bool run_subject(const struct arguments *arguments, struct error *error)
{
    struct run run = {.own = arguments->own};
    if (count_printers(arguments) > 1) {
        return FAIL(error, STATUS_BAD_INPUT, "two outputs cannot share standard output");
    }
    if (!session_open(&run.session, arguments, arguments->operands[0], error)) {
        return false;
    }
    const struct target_type *const type =
        session_find_target(&run.session, run.own->on, host_target.name, error);
    run.json = arguments->shared.json ? cJSON_CreateObject() : NULL;
    bool ok = type != NULL && prepare(&run, error) && play(&run, type, error);
    ok = wav_close(&run.wav, gif_close(run.gif, ok, error), error);
    if (ok && run.json != NULL) {
        json_print(run.json, stdout);
    } else {
        cJSON_Delete(run.json);
    }
    ok = ok && (run.faults.count == 0 || FAIL(error, STATUS_FAILED, "%s", ""));
    return session_close(&run.session, ok, error);
}

const struct command run_command = {
    .name = "run",
    .operands = "GAME",
    .max_operands = 1,
    .summary = "Run a game with no window, for its state, trace, picture, clip or sound",
    .examples = "twin64 run rooms --trace rooms.csv\n"
                "twin64 run rooms --model ntsc --wav rooms.wav\n"
                "twin64 run any.prg --frames 500 --png any.png\n"
                "twin64 run mine.prg --sync loop --map mine.json --seed 1 --trace -\n"
                "twin64 run rooms --on vice --frames 400 --png rooms.png --screen",
    .options = {options, input_options, game_options, emulator_options, foreign_options,
                json_option},
    .own_size = sizeof(struct options),
    .saves = true,
    .subjects = SUBJECT_PROGRAMS,
    .run = run_subject};
