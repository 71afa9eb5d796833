#include "pack/art.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include <twin64/chips.h>

#include "base/file.h"
#include "pack/pack.h"

struct kind {
    size_t row_bytes;
    size_t rows;
    size_t size;
    bool may_stop_short;
};

struct writing {
    const char *prefix;
    FILE *source;
    FILE *header;
};

static void pack_row(struct pack *pack, const cJSON *item, const struct kind *kind,
                     bool multicolour, uint8_t *bytes)
{
    const char *const row = pack_string(pack, item);
    const char *const pixels = multicolour ? ".123" : ".#";
    const size_t bits = multicolour ? 2 : 1;
    const size_t width = kind->row_bytes * 8 / bits;
    const size_t length = strlen(row);
    if (length > width || (length < width && !kind->may_stop_short)) {
        pack_fail(pack, item, "the row has %zu pixels, but the image is %zu wide", length, width);
    }
    for (size_t at = 0; at < length; ++at) {
        const char *const pixel = strchr(pixels, row[at]);
        if (pixel == NULL) {
            pack_fail(pack, item, "pixel %zu is not one of \"%s\"", at + 1, pixels);
        }
        bytes[at * bits / 8] |= (uint8_t)((pixel - pixels) << (8 - bits - at * bits % 8));
    }
}

static void write_image(struct pack *pack, const cJSON *image, const struct kind *kind, FILE *file)
{
    pack_array(pack, image, kind->may_stop_short ? 1 : kind->rows, kind->rows, "rows");
    bool multicolour = false;
    for (const cJSON *row = image->child; row != NULL; row = row->next) {
        multicolour = multicolour || strpbrk(pack_string(pack, row), "123") != NULL;
    }
    uint8_t bytes[SHAPE_SIZE] = {0};
    size_t at = 0;
    for (const cJSON *row = image->child; row != NULL; row = row->next, at += kind->row_bytes) {
        pack_row(pack, row, kind, multicolour, bytes + at);
    }
    for (at = 0; at < kind->size; ++at) {
        fprintf(file, "%s%d,", at % 16 == 0 ? "\n    " : " ", bytes[at]);
    }
}

/* Only letters and digits of an author's name reach the C source. */
static void write_name(FILE *file, const char *name, int (*change_case)(int), const char *after)
{
    for (; *name != '\0'; ++name) {
        fputc(isalnum((unsigned char)*name) ? change_case((unsigned char)*name) : '_', file);
    }
    fputs(after, file);
}

static void write_declaration(FILE *file, const char *prefix, const cJSON *set, size_t size)
{
    fputs("const uint8_t ", file);
    write_name(file, prefix, tolower, "_");
    write_name(file, set->string, tolower, "");
    fprintf(file, "[%zu]", size);
}

static void write_set(struct pack *pack, const cJSON *set, const struct writing *writing)
{
    static const struct kind kinds[] = {{1, 8, GLYPH_SIZE, false}, {3, 21, SHAPE_SIZE, true}};
    pack_object(pack, set, "kind images");
    const struct kind *const kind =
        &kinds[pack_choice(pack, pack_member(pack, set, "kind"), "glyphs sprites")];
    const cJSON *const images = pack_member(pack, set, "images");
    if (!cJSON_IsObject(images) || images->child == NULL) {
        pack_fail(pack, images, "expected an object of named images");
    }
    const size_t size = (size_t)cJSON_GetArraySize(images) * kind->size;
    fputs("\nextern ", writing->header);
    write_declaration(writing->header, writing->prefix, set, size);
    fputs(";\n", writing->header);
    write_declaration(writing->source, writing->prefix, set, size);
    fputs(" = {", writing->source);
    int index = 0;
    for (const cJSON *image = images->child; image != NULL; image = image->next, ++index) {
        write_image(pack, image, kind, writing->source);
        if (isalpha((unsigned char)*image->string)) {
            fputs("#define ", writing->header);
            write_name(writing->header, writing->prefix, toupper, "_");
            write_name(writing->header, set->string, toupper, "_");
            write_name(writing->header, image->string, toupper, "");
            fprintf(writing->header, " %d\n", index);
        }
    }
    fputs("\n};\n", writing->source);
}

static void write_sets(struct pack *pack, const cJSON *root, void *context)
{
    const struct writing *const writing = context;
    if (!cJSON_IsObject(root)) {
        pack_fail(pack, root, "expected an object of named sets");
    }
    fputs("#include <stdint.h>\n", writing->header);
    fputs("#include <stdint.h>\n", writing->source);
    for (const cJSON *set = root->child; set != NULL; set = set->next) {
        if (strcmp(set->string, "comment") != 0) {
            write_set(pack, set, writing);
        }
    }
}

bool pack_art(const char *json_path, const char *stem, struct error *error)
{
    char *const source_path = memory_printf("%s.c", stem);
    char *const header_path = memory_printf("%s.h", stem);
    struct output source = {0};
    struct output header = {0};
    bool ok = output_open(&source, source_path, error) && output_open(&header, header_path, error);
    struct writing writing = {path_name(stem), source.file, header.file};
    ok = ok && pack_file(json_path, write_sets, &writing, NULL, error);
    ok = output_close(&source, ok, error);
    ok = output_close(&header, ok, error);
    free(source_path);
    free(header_path);
    return ok;
}
