/* ld65's debug file says where each variable lies, and the source says what it is. */
#include <stdlib.h>

#include "formats/symbols/debug_file.h"
#include "subject/debug_info.h"
#include "subject/declarations.h"
#include "subject/source_text.h"

/* Code does not count, since start-up code lies where variables will be. */
static bool holds_variables(const struct sources *sources, uint32_t segment)
{
    return segment < sources->segment_count && sources->segments[segment].is_writable;
}

/* A variable ends at the next label, or where its module's part of the segment does. */
static void mark_boundaries(const struct debug_file *debug, const struct sources *sources,
                            bool *is_boundary)
{
    for (uint32_t id = 0; id < debug->records[DEBUG_SYMBOL].count; ++id) {
        const char *const symbol = debug_record(debug, DEBUG_SYMBOL, id);
        const uint32_t address = debug_number(symbol, "val");
        if (address < C64_MEMORY_SIZE && holds_variables(sources, debug_number(symbol, "seg"))) {
            is_boundary[address] = true;
        }
    }
    for (uint32_t id = 0; id < debug->records[DEBUG_SCOPE].count; ++id) {
        const char *const scope = debug_record(debug, DEBUG_SCOPE, id);
        const char *list = debug_value(scope, "parent") == NULL ? debug_value(scope, "span") : NULL;
        for (uint32_t each; (each = debug_next_number(&list)) != DEBUG_NONE;) {
            const char *const span = debug_record(debug, DEBUG_SPAN, each);
            const uint32_t segment = debug_number(span, "seg");
            if (holds_variables(sources, segment)) {
                is_boundary[(uint16_t)(sources->segments[segment].first +
                                       debug_number(span, "start") + debug_number(span, "size"))] =
                    true;
            }
        }
    }
}

static void read_objects(struct debug_info *info, const struct debug_file *debug,
                         const struct declarations *declarations)
{
    const struct sources *const sources = &info->sources;
    bool *const is_boundary = memory_new(C64_MEMORY_SIZE, sizeof *is_boundary);
    mark_boundaries(debug, sources, is_boundary);
    /* Symbols are listed from the last to the first. */
    for (uint32_t id = (uint32_t)debug->records[DEBUG_SYMBOL].count; id-- > 0;) {
        const char *const symbol = debug_record(debug, DEBUG_SYMBOL, id);
        const uint32_t segment = debug_number(symbol, "seg");
        const uint32_t first = debug_number(symbol, "val");
        char *const name = debug_name(symbol);
        const size_t type = *name == '_' ? declarations_find(declarations, name + 1) : TYPE_UNKNOWN;
        if (type < declarations->types.count && first < C64_MEMORY_SIZE &&
            holds_variables(sources, segment)) {
            uint32_t end = first + 1;
            while (end < C64_MEMORY_SIZE && !is_boundary[end]) {
                ++end;
            }
            const uint32_t size = declarations->types.items[type].size;
            debug_info_add_object(info, name + 1, first,
                                  size != 0 && first + size < end ? first + size : end,
                                  &declarations->types, type);
        }
        free(name);
    }
    free(is_boundary);
}

bool debug_info_from_ld65(struct debug_info *info, struct buffer *text, const char *path,
                          struct error *error)
{
    struct debug_file debug = {.text = *text};
    struct sources *const sources = &info->sources;
    *text = (struct buffer){0};
    const bool ok = debug_file_parse(&debug, path, error);
    if (ok) {
        struct declarations declarations = {0};
        sources_from_ld65(sources, &debug, NULL);
        for (size_t at = 0; at < sources->file_count; ++at) {
            if (!sources->files[at].is_assembly) {
                source_file_look_beside(&sources->files[at], path);
            }
        }
        declarations_read_sources(&declarations, sources);
        read_objects(info, &debug, &declarations);
        declarations_free(&declarations);
        info->has_exact_lines = true;
    }
    debug_file_free(&debug);
    return ok;
}
