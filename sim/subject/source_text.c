#include "subject/source_text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"

static size_t comment_length(const char *text)
{
    if (strncmp(text, "/*", 2) == 0) {
        const char *const end = strstr(text + 2, "*/");
        return end != NULL ? (size_t)(end + 2 - text) : strlen(text);
    }
    return strncmp(text, "//", 2) == 0 ? strcspn(text, "\n") : 0;
}

/* Up to the closing quote, or for a preprocessor line to its end. */
static size_t span_length(const char *text, char end)
{
    size_t length = 1;
    while (text[length] != '\0' && text[length] != end && text[length] != '\n') {
        const size_t comment = end == '\n' ? comment_length(text + length) : 0;
        const bool escapes = text[length] == '\\' && text[length + 1] != '\0';
        length += comment > 0 ? comment : escapes ? 2 + (text[length + 1] == '\r') : 1;
    }
    return length + (text[length] != '\0');
}

static void blank_out(char *text)
{
    while (*text != '\0') {
        const size_t length = *text == '#'                    ? span_length(text, '\n')
                              : *text == '"' || *text == '\'' ? span_length(text, *text)
                                                              : comment_length(text);
        for (size_t at = 0; at < length; ++at) {
            text[at] = (char)(text[at] == '\n' ? '\n' : ' ');
        }
        text += length > 0 ? length : 1;
    }
}

const char *source_text(const struct source_file *file)
{
    if (file->text->bytes == NULL) {
        struct error ignored;
        if (file->is_assembly || !file_is_regular(file->full_path) ||
            !file_read(file->full_path, file->size, file->text, &ignored) ||
            (file->text->size != file->size && file->size != SOURCE_ANY_SIZE)) {
            file->text->size = 0;
            buffer_print(file->text, "%s", "");
        }
        blank_out((char *)file->text->bytes);
    }
    return (const char *)file->text->bytes;
}

char *source_line_code(const struct source_file *file, uint32_t line)
{
    const char *text = source_text(file);
    for (; line > 1 && *text != '\0'; ++text) {
        line -= *text == '\n';
    }
    char *const code = memory_new(strcspn(text, "\n") + 1, 1);
    for (char *end = code; *text != '\0' && *text != '\n'; ++text) {
        if (!isspace((unsigned char)*text)) {
            *end++ = *text;
        }
    }
    return code;
}

int source_word_length(const char *text)
{
    int length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_') {
        ++length;
    }
    return length;
}

static bool may_be_source(const struct source_file *file, const char *path)
{
    struct buffer text = {0};
    struct error ignored;
    const bool fits = file_is_regular(path) &&
                      (file->size == SOURCE_ANY_SIZE ||
                       (file_read(path, file->size, &text, &ignored) && text.size == file->size));
    free(text.bytes);
    return fits;
}

/* The current folder may hold the other build's source, under the same name. */
void source_file_look_beside(struct source_file *file, const char *debug_path)
{
    const int folder = (int)(path_name(debug_path) - debug_path);
    char *const paths[] = {memory_printf("%.*s%s", folder, debug_path, file->path),
                           memory_printf("%.*s../%s", folder, debug_path, file->path),
                           memory_printf("%s", file->full_path),
                           memory_printf("%.*s../../%s", folder, debug_path, file->path),
                           memory_printf("%.*s%s", folder, debug_path, path_name(file->path))};
    bool is_found = false;
    for (size_t at = 0; at < COUNT_OF(paths); ++at) {
        if (!is_found && may_be_source(file, paths[at])) {
            is_found = true;
            free(file->full_path);
            file->full_path = paths[at];
        } else {
            free(paths[at]);
        }
    }
}
