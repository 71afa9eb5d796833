/* A game's sprintf and snprintf, through libc/stdio.h. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "module/libc/stdio.h"
#include "module/traced/accesses.h"

/* Of its arguments, only a string is read through a pointer. */
static bool prints_string(const char *format)
{
    bool is_in_conversion = false;
    for (; *format != '\0' && !(is_in_conversion && *format == 's'); ++format) {
        is_in_conversion = is_in_conversion ? *format != '%' && *format < 'A' : *format == '%';
    }
    return *format != '\0';
}

int twin64_print_to(const char *file, uint32_t line, size_t room, char *to, size_t limit,
                    const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t whole = (size_t)(vsnprintf)(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    const size_t size = whole < limit ? whole : limit;
    twin64_check_span((uintptr_t)to, size, room, limit == SIZE_MAX ? "sprintf" : "snprintf", file,
                      line);
    if (prints_string(format)) {
        trace_untraced_call("sprintf with %s", false, CALLER);
    }
    trace_read(format, strlen(format) + 1, CALLER);
    trace_write(to, size, CALLER);
    va_start(arguments, format);
    const int length = (vsnprintf)(to, size, format, arguments);
    va_end(arguments);
    return length;
}
