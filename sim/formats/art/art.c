#include "formats/art/art.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"

#define MAX_LABEL_LENGTH 32

/* Any other character, however many bytes of UTF-8 it takes, becomes one underscore. */
static char *identifier(const char *name, int (*change_case)(int))
{
    char *const result = memory_new(strlen(name) + 1, 1);
    char *to = result;
    for (const uint8_t *from = (const uint8_t *)name; *from != 0; ++from) {
        if ((*from & 0xC0) != 0x80) {
            *to++ = (char)(isalnum(*from) ? change_case(*from) : '_');
        }
    }
    return result;
}

static struct art_array *add_array(struct art *art, const char *name, size_t count)
{
    art->arrays =
        memory_grow(art->arrays, &art->array_capacity, art->array_count + 1, sizeof *art->arrays);
    struct art_array *const array = &art->arrays[art->array_count++];
    *array = (struct art_array){.name = identifier(name, tolower),
                                .values = memory_new(count, sizeof *array->values),
                                .count = count};
    return array;
}

void art_add_bytes(struct art *art, const char *name, const uint8_t *bytes, size_t count)
{
    struct art_array *const array = add_array(art, name, count);
    for (size_t at = 0; at < count; ++at) {
        array->values[at] = bytes[at];
    }
}

void art_add_numbers(struct art *art, const char *name, const uint16_t *numbers, size_t count)
{
    struct art_array *const array = add_array(art, name, count);
    for (size_t at = 0; at < count; ++at) {
        array->values[at] = numbers[at];
        array->is_wide = array->is_wide || numbers[at] > UINT8_MAX;
    }
}

void art_add_constant(struct art *art, const char *name, long value)
{
    art->constants = memory_grow(art->constants, &art->constant_capacity, art->constant_count + 1,
                                 sizeof *art->constants);
    art->constants[art->constant_count++] = (struct art_constant){identifier(name, toupper), value};
}

static bool has_constant(const struct art *art, const char *name)
{
    for (size_t at = 0; at < art->constant_count; ++at) {
        if (strcmp(art->constants[at].name, name) == 0) {
            return true;
        }
    }
    return false;
}

void art_add_label(struct art *art, const char *group, const char *label, size_t index)
{
    char *const typed = memory_printf("%s_%.*s", group, MAX_LABEL_LENGTH, label);
    char *name = identifier(typed, toupper);
    while (has_constant(art, name)) {
        char *const longer = memory_printf("%s_%zu", name, index);
        free(name);
        name = longer;
    }
    art_add_constant(art, name, (long)index);
    free(name);
    free(typed);
}

void art_free(struct art *art)
{
    for (size_t at = 0; at < art->array_count; ++at) {
        free(art->arrays[at].name);
        free(art->arrays[at].values);
    }
    for (size_t at = 0; at < art->constant_count; ++at) {
        free(art->constants[at].name);
    }
    free(art->arrays);
    free(art->constants);
    *art = (struct art){0};
}

static void print_array(const struct art_array *array, size_t part, const char *prefix,
                        struct buffer *header, struct buffer *source)
{
    char *const declaration =
        memory_printf("const uint%d_t %s%s%s[%zu]", array->is_wide ? 16 : 8, prefix,
                      *array->name != '\0' ? "_" : "", array->name, array->count);
    buffer_print(header, "extern %s;\n", declaration);
    buffer_print(source, "\n#if !defined(ART_PART) || ART_PART == %zu\n%s = {", part, declaration);
    for (size_t at = 0; at < array->count; ++at) {
        buffer_print(source, "%s%d,", at % 16 == 0 ? "\n    " : " ", array->values[at]);
    }
    buffer_print(source, "\n};\n#endif\n");
    free(declaration);
}

static bool write_text(const char *stem, const char *extension, const struct buffer *text,
                       struct error *error)
{
    char *const path = memory_printf("%s%s", stem, extension);
    const bool ok = file_write(path, text->bytes, text->size, error);
    free(path);
    return ok;
}

bool art_write_source(const struct art *art, const char *stem, struct error *error)
{
    char *const lower = identifier(path_name(stem), tolower);
    char *const upper = identifier(path_name(stem), toupper);
    struct buffer header = {0};
    struct buffer source = {0};
    buffer_print(&header, "#include <stdint.h>\n\n");
    buffer_print(&source, "#include <stdint.h>\n");
    for (size_t at = 0; at < art->array_count; ++at) {
        print_array(&art->arrays[at], at, *art->arrays[at].name != '\0' ? lower : path_name(stem),
                    &header, &source);
    }
    for (size_t at = 0; at < art->constant_count; ++at) {
        const struct art_constant *const constant = &art->constants[at];
        buffer_print(&header, "%s#define %s_%s %ld\n", at == 0 ? "\n" : "", upper, constant->name,
                     constant->value);
    }
    const bool ok =
        write_text(stem, ".c", &source, error) && write_text(stem, ".h", &header, error);
    free(source.bytes);
    free(header.bytes);
    free(upper);
    free(lower);
    return ok;
}
