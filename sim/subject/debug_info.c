#include "subject/debug_info.h"

#include <stdlib.h>

#include "base/file.h"
#include "formats/symbols/debug_file.h"
#include "subject/source_text.h"

enum {
    MAX_FILES = 1024,
    MAX_OBJECTS = 8192,
    USUAL_ENTRY = 14 /* in a PRG, past its address and a line of BASIC that says SYS 2061 */
};

void debug_info_add_object(struct debug_info *info, const char *name, int64_t first, int64_t end,
                           const struct c_types *types, size_t type)
{
    if (first <= 0 || end <= first || end > C64_MEMORY_SIZE || info->object_count == MAX_OBJECTS) {
        return;
    }
    for (size_t at = 0; at < info->object_count; ++at) {
        if (strcmp(info->objects[at].name, name) == 0) {
            return;
        }
    }
    info->objects = memory_grow(info->objects, &info->object_capacity, info->object_count + 1,
                                sizeof *info->objects);
    struct c_object *const object = &info->objects[info->object_count++];
    *object =
        (struct c_object){.first = (uint16_t)first,
                          .size = (uint16_t)(end - first),
                          .is_array = type < types->count && types->items[type].kind == C_ARRAY};
    snprintf(object->name, sizeof object->name, "%s", name);
    c_object_add_numbers(object, types, type, &info->numbers);
}

const struct c_object *debug_info_object_at(const struct debug_info *info, uint16_t address)
{
    for (size_t at = 0; at < info->object_count; ++at) {
        if ((uint16_t)(address - info->objects[at].first) < info->objects[at].size) {
            return &info->objects[at];
        }
    }
    return NULL;
}

struct source_file *debug_info_file(struct debug_info *info, const char *name, const char *path)
{
    struct sources *const sources = &info->sources;
    if (sources->files == NULL) {
        sources->files = memory_new(MAX_FILES, sizeof *sources->files);
    }
    for (size_t at = 0; at < sources->file_count; ++at) {
        if (strcmp(sources->files[at].path, name) == 0) {
            return &sources->files[at];
        }
    }
    if (sources->file_count == MAX_FILES) {
        return NULL;
    }
    struct source_file *const file = &sources->files[sources->file_count++];
    *file = (struct source_file){memory_printf("%s", name), .is_games = true,
                                 .full_path = memory_printf("%s", name), .size = SOURCE_ANY_SIZE,
                                 .text = memory_new(1, sizeof(struct buffer))};
    source_file_look_beside(file, path);
    return file;
}

void debug_info_mark(struct debug_info *info, int64_t first, int64_t end, struct source_place place)
{
    for (int64_t at = first; at >= 0 && at < end && end <= C64_MEMORY_SIZE; ++at) {
        info->sources.places[at] = place;
    }
}

/* Its rows are "1,main.asm" under <Sources>, and "$080d,$080f,1,9,3,9,5" in each <Block>. */
static void read_kickassembler(struct debug_info *info, const char *text, const char *path)
{
    struct source_file *files[MAX_FILES] = {0};
    struct lines lines;
    struct error ignored;
    lines_from_text(&lines, text, path);
    for (bool is_in_sources = false; lines_next(&lines, &ignored);) {
        char *rest = text_trim(lines.text);
        is_in_sources = *rest == '<' ? strncmp(rest, "<Sources", 8) == 0 : is_in_sources;
        int64_t numbers[4] = {0};
        size_t count = 0;
        for (char *comma = NULL; count < COUNT_OF(numbers) && (comma = strchr(rest, ','));
             rest = comma + 1, ++count) {
            *comma = '\0';
            if (!text_to_number(rest, &numbers[count]) || numbers[count] < 0) {
                *comma = ',';
                break;
            }
        }
        if (is_in_sources && count == 1 && numbers[0] < MAX_FILES) {
            files[numbers[0]] = debug_info_file(info, rest, path);
        } else if (count == COUNT_OF(numbers) && numbers[2] < MAX_FILES &&
                   numbers[1] < C64_MEMORY_SIZE && files[numbers[2]] != NULL) {
            files[numbers[2]]->is_assembly = true;
            debug_info_mark(info, numbers[0], numbers[1] + 1,
                            (struct source_place){files[numbers[2]], NULL, (uint32_t)numbers[3]});
        }
    }
    lines_close(&lines);
}

/* Its start-up code first saves the processor's port, and switches BASIC out. */
static bool begins_as_cc65s(const struct buffer *prg)
{
    static const uint8_t saving[] = {0xA5, 0x01, 0x8D};
    static const uint8_t switching[] = {0x29, 0xF8, 0x09, 0x06};
    return prg->size > USUAL_ENTRY + 9 &&
           memcmp(prg->bytes + USUAL_ENTRY, saving, sizeof saving) == 0 &&
           memcmp(prg->bytes + USUAL_ENTRY + 5, switching, sizeof switching) == 0;
}

/* By its start-up code's labels, or with none by that code's first instructions. */
static void recognise_compiler(struct debug_info *info, const struct buffer *prg,
                               const struct labels *labels)
{
    enum {
        CC65_ZERO_PAGE = 0x02,
        CC65_ZERO_PAGE_SIZE = 26,
        OSCAR64_STACK_POINTER = 0x23
    };
    struct error none;
    uint16_t first = CC65_ZERO_PAGE;
    if (labels_has(labels, "spentry")) {
        info->temporaries = (struct extent){0x02, 0x53};
        info->stack_pointer = OSCAR64_STACK_POINTER;
    } else if (labels_has(labels, "regsave") && labels_find(labels, "sreg", &first, &none) &&
               first < 256 - CC65_ZERO_PAGE_SIZE) {
        info->stack_pointer = (uint8_t)(first - 2);
        info->temporaries = (struct extent){first - 2U, first - 2U + CC65_ZERO_PAGE_SIZE};
    } else if (begins_as_cc65s(prg)) {
        info->stack_pointer = CC65_ZERO_PAGE;
        info->temporaries = (struct extent){CC65_ZERO_PAGE, CC65_ZERO_PAGE + CC65_ZERO_PAGE_SIZE};
    }
}

static bool read_file(struct debug_info *info, const char *path, struct error *error)
{
    struct buffer text = {0};
    bool ok = file_read(path, DEBUG_FILE_MAX_SIZE, &text, error);
    if (ok && path_has_extension(path, ".dbj")) {
        ok = debug_info_from_oscar64(info, &text, path, error);
    } else if (ok && strstr((const char *)text.bytes, "<C64debugger") != NULL) {
        read_kickassembler(info, (const char *)text.bytes, path);
    } else if (ok) {
        ok = debug_info_from_ld65(info, &text, path, error);
    }
    free(text.bytes);
    return ok;
}

/* Unless it has been packed since, a PRG of cc65's ends where one of its segments does. */
static bool check_is_fresh(const struct sources *sources, const char *path,
                           const struct buffer *prg, struct error *error)
{
    const size_t end = number_at(prg->bytes, 2) + prg->size - 2;
    bool is_fresh = sources->segment_count == 0 || !begins_as_cc65s(prg);
    for (size_t at = 0; at < sources->segment_count; ++at) {
        is_fresh |= (size_t)sources->segments[at].first + sources->segments[at].size == end;
    }
    return is_fresh || FAIL(error, STATUS_BAD_INPUT, "%s is of another build", path);
}

/* Beside the labels first, since --labels may name a file elsewhere. NULL if there is none. */
static char *find_file(const char *prg_path, const struct labels *labels)
{
    const char *const besides[] = {labels->path != NULL ? labels->path : prg_path, prg_path};
    for (size_t at = 0; at < 2 * COUNT_OF(besides); ++at) {
        char *const path = path_with_extension(besides[at / 2], at % 2 == 0 ? ".dbj" : ".dbg");
        if (file_is_regular(path)) {
            return path;
        }
        free(path);
    }
    return NULL;
}

static void begin(struct debug_info *info, const struct buffer *prg, const struct labels *labels)
{
    *info = (struct debug_info){.sources.places =
                                    memory_new(C64_MEMORY_SIZE, sizeof *info->sources.places)};
    recognise_compiler(info, prg, labels);
}

void debug_info_read(struct debug_info *info, const char *prg_path, const struct buffer *prg,
                     const struct labels *labels)
{
    char *const path = find_file(prg_path, labels);
    struct error error;
    begin(info, prg, labels);
    if (path != NULL &&
        !(read_file(info, path, &error) && check_is_fresh(&info->sources, path, prg, &error))) {
        debug_info_free(info);
        begin(info, prg, labels);
        info->unusable = memory_printf("%s", error.message);
    }
    free(path);
}

void debug_info_free(struct debug_info *info)
{
    sources_free(&info->sources);
    map_free(&info->numbers);
    free(info->objects);
    free(info->unusable);
}
