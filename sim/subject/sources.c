#include "subject/sources.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "formats/symbols/debug_file.h"

/* A line record's type. One that has none is a line of assembly. */
enum {
    LINE_OF_C = 1
};

/* Returns the project's folder, or NULL. The file is not needed. */
static char *read_build(struct sources *sources, const struct program *program)
{
    char *const path = program_beside(program, ".cc65");
    char *folder = NULL;
    struct lines lines;
    struct error ignored;
    if (lines_open(&lines, path, &ignored)) {
        if (lines_next(&lines, &ignored)) {
            sources->compiler = memory_printf("%s", text_trim(lines.text));
        }
        if (lines_next(&lines, &ignored)) {
            folder = memory_printf("%s/", text_trim(lines.text));
        }
        lines_close(&lines);
    }
    free(path);
    return folder;
}

/* As the build names cc65's output: move.c.s, or move.c_.s for a second move.c. */
static bool is_compiled(const char *path)
{
    const char *const name = path_name(path);
    return path_has_extension(name, ".s") &&
           (strstr(name, ".c.") != NULL || strstr(name, ".c_") != NULL);
}

/* The game's own objects are linked first, and come from no library. */
static void read_files(struct sources *sources, const struct debug_file *debug, const char *folder)
{
    sources->file_count = debug->records[DEBUG_FILE].count;
    sources->files = memory_new(sources->file_count, sizeof *sources->files);
    for (uint32_t id = 0; id < sources->file_count; ++id) {
        const char *const record = debug_record(debug, DEBUG_FILE, id);
        const char *const module = debug_record(debug, DEBUG_MODULE, debug_number(record, "mod"));
        char *const path = debug_name(record);
        const bool is_inside = folder != NULL && strncmp(path, folder, strlen(folder)) == 0;
        sources->files[id] = (struct source_file){
            .path = memory_printf("%s", path + (is_inside ? strlen(folder) : 0)),
            .is_games = debug_value(module, "lib") == NULL && !strstr(path, "include/twin64/") &&
                        !is_compiled(path),
            .is_assembly = path_has_extension(path, ".s") || path_has_extension(path, ".inc"),
            .full_path = path,
            .size = debug_number(record, "size"),
            .text = memory_new(1, sizeof(struct buffer))};
    }
}

static void read_segments(struct sources *sources, const struct debug_file *debug)
{
    sources->segment_count = debug->records[DEBUG_SEGMENT].count;
    sources->segments = memory_new(sources->segment_count, sizeof *sources->segments);
    for (uint32_t id = 0; id < sources->segment_count; ++id) {
        const char *const record = debug_record(debug, DEBUG_SEGMENT, id);
        const char *const type = debug_value(record, "type");
        sources->segments[id] = (struct source_segment){
            debug_name(record), debug_number(record, "start"), debug_number(record, "size"),
            type != NULL && strncmp(type, "rw", 2) == 0};
    }
}

/* Gives each byte of a record's spans whichever of a file and a function `place` has. */
static void mark_spans(struct sources *sources, const struct debug_file *debug, const char *record,
                       struct source_place place)
{
    const char *list = debug_value(record, "span");
    for (uint32_t id; (id = debug_next_number(&list)) != DEBUG_NONE;) {
        const char *const span = debug_record(debug, DEBUG_SPAN, id);
        const uint32_t segment = debug_number(span, "seg");
        if (segment >= sources->segment_count) {
            continue;
        }
        const uint64_t first =
            (uint64_t)sources->segments[segment].first + debug_number(span, "start");
        const uint64_t end = first + debug_number(span, "size");
        for (uint64_t at = first; at < end && end <= C64_MEMORY_SIZE; ++at) {
            struct source_place *const here = &sources->places[at];
            if (place.file != NULL) {
                here->file = place.file;
                here->line = place.line;
            } else {
                here->function = place.function;
            }
        }
    }
}

static void read_lines(struct sources *sources, const struct debug_file *debug, uint32_t type)
{
    for (uint32_t id = 0; id < debug->records[DEBUG_LINE].count; ++id) {
        const char *const record = debug_record(debug, DEBUG_LINE, id);
        const uint32_t file = debug_number(record, "file");
        if (debug_number(record, "type") == type && file < sources->file_count) {
            mark_spans(
                sources, debug, record,
                (struct source_place){&sources->files[file], NULL, debug_number(record, "line")});
        }
    }
}

static void read_functions(struct sources *sources, const struct debug_file *debug)
{
    sources->functions = memory_new(debug->records[DEBUG_SCOPE].count, sizeof *sources->functions);
    for (uint32_t id = 0; id < debug->records[DEBUG_SCOPE].count; ++id) {
        const char *const record = debug_record(debug, DEBUG_SCOPE, id);
        if (debug_value(record, "sym") != NULL) {
            char *const name = sources->functions[sources->function_count++] = debug_name(record);
            mark_spans(sources, debug, record,
                       (struct source_place){.function = name + (name[0] == '_')});
        }
    }
}

static const struct source_segment *code_segment(const struct sources *sources)
{
    for (size_t at = 0; at < sources->segment_count; ++at) {
        if (strcmp(sources->segments[at].name, "CODE") == 0) {
            return &sources->segments[at];
        }
    }
    return NULL;
}

/* A stale or cut-off file would name the wrong lines. */
static bool check_matches_program(const struct sources *sources, const struct program *program,
                                  const char *path, struct error *error)
{
    const struct source_segment *const code = code_segment(sources);
    uint16_t size = 0;
    return (labels_find(&program->labels, "__CODE_SIZE__", &size, error) && code != NULL &&
            code->size == size && code->first < C64_MEMORY_SIZE - (uint32_t)size &&
            sources->places[program->at[PORT_FRAME_END]].file != NULL) ||
           FAIL(error, STATUS_BAD_INPUT, "%s is cut off, or is not the debug file of %s", path,
                program->path);
}

void sources_from_ld65(struct sources *sources, const struct debug_file *debug, const char *folder)
{
    read_files(sources, debug, folder);
    read_segments(sources, debug);
    read_lines(sources, debug, DEBUG_NONE);
    read_lines(sources, debug, LINE_OF_C);
    read_functions(sources, debug);
}

bool sources_read(struct sources *sources, const struct program *program, struct error *error)
{
    *sources = (struct sources){.places = memory_new(C64_MEMORY_SIZE, sizeof *sources->places)};
    char *const path = program_beside(program, ".dbg");
    struct debug_file debug;
    bool ok = debug_file_read(&debug, path, error);
    if (ok) {
        char *const folder = read_build(sources, program);
        sources_from_ld65(sources, &debug, folder);
        free(folder);
        ok = check_matches_program(sources, program, path, error);
    }
    debug_file_free(&debug);
    free(path);
    return ok;
}

void sources_free(struct sources *sources)
{
    for (size_t at = 0; at < sources->file_count; ++at) {
        free(sources->files[at].path);
        free(sources->files[at].full_path);
        free(sources->files[at].text->bytes);
        free(sources->files[at].text);
    }
    for (size_t at = 0; at < sources->segment_count; ++at) {
        free(sources->segments[at].name);
    }
    for (size_t at = 0; at < sources->function_count; ++at) {
        free(sources->functions[at]);
    }
    free(sources->places);
    free(sources->files);
    free(sources->segments);
    free(sources->functions);
    free(sources->compiler);
    *sources = (struct sources){0};
}

static int by_place(const void *one, const void *other)
{
    const struct source_line *const a = one;
    const struct source_line *const b = other;
    const int order = strcmp(a->path, b->path);
    return order != 0 ? order : (a->line > b->line) - (a->line < b->line);
}

struct source_line *sources_game_lines(const struct sources *sources, const uint8_t *reached,
                                       size_t *count)
{
    struct source_line *const lines = memory_new(C64_MEMORY_SIZE, sizeof *lines);
    size_t bytes = 0;
    for (uint32_t at = 0; at < C64_MEMORY_SIZE; ++at) {
        const struct source_place *const place = &sources->places[at];
        if (sources_is_games(sources, (uint16_t)at) && !place->file->is_assembly &&
            place->function != NULL) {
            lines[bytes++] = (struct source_line){place->file->path, place->line, reached[at] != 0};
        }
    }
    qsort(lines, bytes, sizeof *lines, by_place);
    *count = 0;
    for (size_t at = 0; at < bytes; ++at) {
        if (*count > 0 && by_place(&lines[*count - 1], &lines[at]) == 0) {
            lines[*count - 1].is_reached |= lines[at].is_reached;
        } else {
            lines[(*count)++] = lines[at];
        }
    }
    return lines;
}
