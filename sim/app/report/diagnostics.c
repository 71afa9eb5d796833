#include "app/report/diagnostics.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

void print_diagnostic(FILE *file, const char *format, ...)
{
    struct buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprint(&line, format, arguments);
    va_end(arguments);
    buffer_print(&line, "\n");
    text_write((const char *)line.bytes, line.size, TEXT_PLAIN, file);
    free(line.bytes);
}

void print_warnings(const char *program, const struct buffer *warnings)
{
    const char *const text = (const char *)warnings->bytes;
    for (size_t at = 0; at < warnings->size; at += strlen(text + at) + 1) {
        print_diagnostic(stderr, "%s: warning: %s", program, text + at);
    }
}

int exit_status_of(const char *program, bool ok, const struct error *error)
{
    if (!ok && *error->message != '\0') {
        print_diagnostic(stderr, "%s: %s", program, error->message);
    }
    return ok ? STATUS_OK : (int)error->status;
}
