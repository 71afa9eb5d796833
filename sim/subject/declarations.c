#include "subject/declarations.h"

#include <stdlib.h>

#include "base/file.h"
#include "subject/source_text.h"

#define HEADER_PASSES 3

static bool are_one_number(const struct c_types *types, size_t one, size_t other)
{
    return one != TYPE_UNKNOWN && other != TYPE_UNKNOWN && types->items[one].kind == C_NUMBER &&
           types->items[other].kind == C_NUMBER &&
           types->items[one].size == types->items[other].size &&
           types->items[one].is_signed == types->items[other].is_signed;
}

/*
 * A name that has two meanings, as in two files or two arms of an #if, has no known type. A
 * function goes by its first declaration.
 */
static bool find_in(const struct c_types *names, const struct c_types *types, enum name_kind kind,
                    const char *name, size_t *type)
{
    bool is_declared = false;
    *type = TYPE_UNKNOWN;
    for (size_t at = 0; at < names->member_count; ++at) {
        const struct c_member *const each = &names->members[at];
        if (each->offset != kind || strcmp(each->name, name) != 0) {
            continue;
        }
        if (!is_declared) {
            *type = each->type;
        } else if (kind == NAME_TYPEDEF ? !are_one_number(types, *type, each->type)
                                        : kind != NAME_FUNCTION) {
            *type = TYPE_UNKNOWN;
        }
        is_declared = true;
    }
    return is_declared;
}

bool declarations_look_up(const struct declarations *known, enum name_kind kind, const char *name,
                          size_t *type)
{
    return find_in(&known->names, &known->types, kind, name, type) ||
           find_in(&known->earlier_names, &known->types, kind, name, type);
}

static void read_files(struct declarations *declarations, const struct sources *sources,
                       bool are_headers)
{
    for (size_t at = 0; at < sources->file_count; ++at) {
        if (path_has_extension(sources->files[at].path, ".h") == are_headers) {
            declarations_read(declarations, source_text(&sources->files[at]));
        }
    }
}

/* A header may be listed before one that it needs, so each pass falls back on the one before. */
void declarations_read_sources(struct declarations *declarations, const struct sources *sources)
{
    for (int pass = 0; pass < HEADER_PASSES; ++pass) {
        c_types_free(&declarations->earlier_names);
        declarations->earlier_names = declarations->names;
        declarations->names = (struct c_types){0};
        read_files(declarations, sources, true);
    }
    read_files(declarations, sources, false);
}

void declarations_free(struct declarations *declarations)
{
    c_types_free(&declarations->types);
    c_types_free(&declarations->names);
    c_types_free(&declarations->earlier_names);
    free(declarations->prototypes.bytes);
}

size_t declarations_find(const struct declarations *declarations, const char *name)
{
    size_t type = TYPE_UNKNOWN;
    declarations_look_up(declarations, NAME_VARIABLE, name, &type);
    return type;
}

struct prototype declarations_find_function(const struct declarations *declarations,
                                            const char *name)
{
    size_t place = 0;
    return declarations_look_up(declarations, NAME_FUNCTION, name, &place)
               ? ((const struct prototype *)declarations->prototypes.bytes)[place]
               : (struct prototype){.pushed = PUSHED_UNKNOWN};
}
