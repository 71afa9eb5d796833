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

void source_file_look_beside(struct source_file *file, const char *debug_path)
{
    static const char *const ways[] = {"", "../", "../../"};
    const int folder = (int)(path_name(debug_path) - debug_path);
    for (size_t at = 0; at <= COUNT_OF(ways) && !file_is_regular(file->full_path); ++at) {
        free(file->full_path);
        file->full_path = at < COUNT_OF(ways)
                              ? memory_printf("%.*s%s%s", folder, debug_path, ways[at], file->path)
                              : memory_printf("%.*s%s", folder, debug_path, path_name(file->path));
    }
}
