/* A foreign program with no model at all: its trace, its picture and its cycles. */
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

#include "base/file.h"
#include "cli/foreign.h"
#include "trace/input.h"
#include "video/text.h"

struct run {
    const struct arguments *arguments;
    const char *path;
    struct foreign_files files;
    struct foreign_program program;
    struct map map;
    struct script script;
    struct disk disk;
    struct input_stream stream;
    const struct game_input *input; /* of the next frame, or NULL at the end */
    bool is_open;
    struct foreign foreign;
    uint64_t frame; /* that it shows */
};

static bool check_request(struct run *run, struct error *error)
{
    const struct arguments *const arguments = run->arguments;
    const char *const on = arguments_text(arguments, "on");
    const char *const command = arguments->command->name;
    const bool has_prg = arguments_has(arguments, "prg");
    if (arguments->operand_count == 0 && !has_prg) {
        return FAIL(error, STATUS_BAD_INPUT, "%s needs GAME: see twin64 %s --help", command,
                    command);
    }
    run->path = has_prg ? arguments_text(arguments, "prg") : arguments->operands[0];
    if (arguments->operand_count > 0 && (has_prg || !file_exists(run->path))) {
        return FAIL(
            error, STATUS_BAD_INPUT,
            "%s: --sync, --labels, --map, --port and --frame go with a PRG file in place of GAME",
            arguments->operands[0]);
    }
    if (on != NULL && strcasecmp(on, "vice") != 0) {
        return FAIL(error, STATUS_BAD_INPUT, "a program that twin64 did not build runs --on vice");
    }
    if (arguments_has(arguments, "data") || arguments_has(arguments, "transcript") ||
        arguments_has(arguments, "wav")) {
        return FAIL(error, STATUS_BAD_INPUT, "--data, --transcript and --wav need a game's model");
    }
    return arguments_number(arguments, "frame", 0) <= 1 ||
           FAIL(error, STATUS_BAD_INPUT,
                "--frame is 0 if --sync comes before the program's step, and 1 if after");
}

static bool read_input(struct run *run, struct error *error)
{
    static const struct module_game joystick_only;
    const struct arguments *const arguments = run->arguments;
    const char *const path = arguments_text(arguments, "script");
    const struct input_plan plan = {arguments_has(arguments, "seed") ? NULL : &run->script,
                                    (uint64_t)arguments_number(arguments, "seed", 0),
                                    (uint64_t)arguments_number(arguments, "frames", 0)};
    if (!arguments_exclude(arguments, "script", "seed", error) ||
        (path != NULL && !script_read(&run->script, path, false, error))) {
        return false;
    }
    input_begin(&run->stream, &plan, &joystick_only);
    run->input = input_next(&run->stream);
    return run->input != NULL ||
           FAIL(error, STATUS_BAD_INPUT, "there is no input: give --script, --seed or --frames");
}

/* Call run_close whatever it returns. */
static bool run_prepare(struct run *run, const struct arguments *arguments, struct error *error)
{
    const char *const disk = arguments_text(arguments, "disk");
    *run = (struct run){.arguments = arguments};
    return check_request(run, error) && read_input(run, error) &&
           foreign_files_read(&run->files, arguments, run->path, error) &&
           foreign_program_read(&run->program, &run->files, arguments, run->path, error) &&
           map_make(&run->map, &run->files.map, &run->files.labels, NULL, error) &&
           (disk == NULL || disk_open(&run->disk, disk, error));
}

static bool run_start(struct run *run, struct error *error)
{
    run->program.emulator.first_joy = run->input->joy;
    run->program.emulator.disk = &run->disk;
    run->is_open = foreign_open(&run->foreign, &run->program, &run->map, error);
    return run->is_open;
}

static bool run_close(struct run *run, bool ok, struct error *error)
{
    if (!ok && error->status == STATUS_FAILED) {
        error_prefix(error, "%s: at frame %" PRIu64 ", the program ", run->path, run->frame);
    }
    if (run->is_open) {
        foreign_close(&run->foreign);
    }
    if (ok && run->disk.trouble.status != STATUS_OK) {
        *error = run->disk.trouble;
        ok = false;
    }
    disk_close(&run->disk);
    script_free(&run->script);
    map_free(&run->map);
    foreign_files_free(&run->files);
    return ok;
}

static void write_header(const struct map *map, FILE *trace)
{
    fputs("frame,joy", trace);
    for (size_t at = 0; at < map->count; ++at) {
        fprintf(trace, ",%s", map->variables[at].column.name);
    }
    fputc('\n', trace);
}

/* `trace` may be NULL. */
static bool play_frames(struct run *run, FILE *trace, struct error *error)
{
    const bool has_stepped = arguments_number(run->arguments, "frame", 0) == 1;
    for (; run->input != NULL; run->input = input_next(&run->stream)) {
        const bool steps = ++run->frame > 1 || !has_stepped;
        if ((steps && !foreign_step(&run->foreign, run->input->joy, error)) ||
            (trace != NULL && !foreign_read(&run->foreign, error))) {
            return false;
        }
        if (trace == NULL) {
            continue;
        }
        fprintf(trace, "%" PRIu64 ",%d", run->frame, run->input->joy);
        for (size_t at = 0; at < run->map.count; ++at) {
            fprintf(trace, ",%" PRId64, variable_read(&run->map.variables[at], run->foreign.dump));
        }
        fputc('\n', trace);
    }
    return foreign_read(&run->foreign, error);
}

static cJSON *describe_end(const struct run *run)
{
    cJSON *const root = cJSON_CreateObject();
    cJSON_AddStringToObject(root, "game", path_name(run->path));
    cJSON_AddStringToObject(root, "on", run->foreign.emulator.description);
    cJSON_AddNumberToObject(root, "frames", (double)run->frame);
    cJSON *const state = cJSON_AddObjectToObject(root, "state");
    for (size_t at = 0; at < run->map.count; ++at) {
        const struct variable *const variable = &run->map.variables[at];
        cJSON_AddNumberToObject(state, variable->column.name,
                                (double)variable_read(variable, run->foreign.dump));
    }
    cJSON *const screen =
        arguments_has(run->arguments, "screen") ? cJSON_AddArrayToObject(root, "screen") : NULL;
    for (int32_t row = 0; screen != NULL && row < SCREEN_ROWS; ++row) {
        char text[SCREEN_COLUMNS + 1];
        screen_line_to_text(run->foreign.dump->memory + run->map.screen + SCREEN_CELL(row, 0),
                            text);
        cJSON_AddItemToArray(screen, cJSON_CreateString(text));
    }
    return root;
}

static void print_end(const struct run *run)
{
    cJSON *const root = describe_end(run);
    const cJSON *const screen = cJSON_GetObjectItem(root, "screen");
    if (arguments_has(run->arguments, "json")) {
        json_print(root, stdout);
        return;
    }
    if (screen == NULL) {
        printf("%s: %" PRIu64 " frames on vice\n", path_name(run->path), run->frame);
    }
    for (const cJSON *item = (screen != NULL ? screen : cJSON_GetObjectItem(root, "state"))->child;
         item != NULL; item = item->next) {
        if (screen != NULL) {
            puts(item->valuestring);
        } else {
            printf("  %-20s %.0f\n", item->string, item->valuedouble);
        }
    }
    cJSON_Delete(root);
}

static bool save_picture(struct run *run, const char *path, struct error *error)
{
    struct picture *const picture = memory_new(1, sizeof *picture);
    const bool ok = emulator_picture(&run->foreign.emulator, picture, error) &&
                    picture_write_png(picture, path, error);
    free(picture);
    return ok;
}

static bool play_traced(struct run *run, const char *path, struct error *error)
{
    struct output trace;
    if (run->map.count == 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "--trace needs a --map that names the labels to trace");
    }
    if (!output_open(&trace, path, error)) {
        return false;
    }
    write_header(&run->map, trace.file);
    const bool ok = run_start(run, error) && play_frames(run, trace.file, error);
    /* The frames before the program's own failure are what its author will want to read. */
    struct error unwritten;
    return output_close(&trace, ok || error->status == STATUS_FAILED, ok ? error : &unwritten) &&
           ok;
}

static bool is_printed(const char *path)
{
    return path != NULL && strcmp(path, "-") == 0;
}

bool foreign_run(const struct arguments *arguments, struct error *error)
{
    const char *const trace = arguments_text(arguments, "trace");
    const char *const png = arguments_text(arguments, "png");
    struct run run;
    const bool ok = run_prepare(&run, arguments, error) &&
                    (!arguments_has(arguments, "screen") || run.map.screen != MAP_NOWHERE ||
                     FAIL(error, STATUS_BAD_INPUT,
                          "--screen needs a --map with, say, \"screen\": \"$0400\"")) &&
                    (trace != NULL ? play_traced(&run, trace, error)
                                   : run_start(&run, error) && play_frames(&run, NULL, error)) &&
                    (png == NULL || save_picture(&run, png, error));
    if (ok && !is_printed(trace) && !is_printed(png)) {
        print_end(&run);
    }
    return run_close(&run, ok, error);
}

bool foreign_measure(const struct arguments *arguments, struct foreign_cycles *measured,
                     struct error *error)
{
    const char *const idle_place = arguments_text(arguments, "idle");
    struct run run;
    *measured = (struct foreign_cycles){0};
    bool ok = run_prepare(&run, arguments, error);
    uint16_t idle = run.program.sync;
    ok = ok &&
         (idle_place == NULL || labels_resolve(&run.files.labels, idle_place, &idle, error)) &&
         run_start(&run, error);
    for (size_t capacity = 0; ok && run.input != NULL; run.input = input_next(&run.stream)) {
        measured->cycles =
            memory_grow(measured->cycles, &capacity, ++run.frame, sizeof *measured->cycles);
        ok = foreign_step_timed(&run.foreign, run.input->joy, idle,
                                &measured->cycles[measured->count++], error);
    }
    if (ok) {
        measured->name = path_name(run.path);
        snprintf(measured->description, sizeof measured->description, "%s",
                 run.foreign.emulator.description);
    }
    return run_close(&run, ok, error);
}
