#include "pack/asset.h"

#include <stdlib.h>

#include "base/file.h"

#define ASSET_MAX_SIZE 49152

static bool write_text(const char *stem, const char *extension, const struct buffer *text,
                       struct error *error)
{
    char *const path = memory_printf("%s%s", stem, extension);
    const bool ok = file_write(path, text->bytes, text->size, error);
    free(path);
    return ok;
}

bool pack_asset(const char *path, const char *stem, struct error *error)
{
    struct buffer contents;
    if (!file_read(path, ASSET_MAX_SIZE, &contents, error)) {
        return false;
    }
    static const char declaration[] = "#include <stdint.h>\n\n%sconst uint8_t %s[%zu]%s";
    struct buffer header = {0};
    struct buffer source = {0};
    buffer_print(&header, declaration, "extern ", path_name(stem), contents.size, ";\n");
    buffer_print(&source, declaration, "", path_name(stem), contents.size, " = {");
    for (size_t at = 0; at < contents.size; ++at) {
        buffer_print(&source, "%s%d,", at % 16 == 0 ? "\n    " : " ", contents.bytes[at]);
    }
    buffer_print(&source, "\n};\n");
    const bool ok = (contents.size > 0 || FAIL(error, STATUS_BAD_INPUT, "%s is empty", path)) &&
                    write_text(stem, ".c", &source, error) &&
                    write_text(stem, ".h", &header, error);
    free(source.bytes);
    free(header.bytes);
    free(contents.bytes);
    return ok;
}
