/* The traced module's side of libc/stdio.h and libc/stdlib.h, and its other stand-ins. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "module/hooks.h"
#include "module/libc/stdio.h"
#include "module/libc/stdlib.h"
#include "module/traced/accesses.h"

void twin64_note_untraced(const char *function, bool writes)
{
    trace_untraced_call(function, writes, CALLER);
}

int twin64_print_nothing(int unused, ...)
{
    return unused;
}

/* Of its arguments, only a string is read through a pointer. */
static bool prints_string(const char *format)
{
    bool is_in_conversion = false;
    for (; *format != '\0' && !(is_in_conversion && *format == 's'); ++format) {
        is_in_conversion = is_in_conversion ? *format != '%' && *format < 'A' : *format == '%';
    }
    return *format != '\0';
}

static int print(char *to, size_t room, const char *format, va_list arguments, const void *caller)
{
    va_list copy;
    va_copy(copy, arguments);
    const size_t size = (size_t)(vsnprintf)(NULL, 0, format, copy) + 1;
    va_end(copy);
    if (prints_string(format)) {
        trace_untraced_call("sprintf with %s", false, caller);
    }
    trace_read(format, strlen(format) + 1, caller);
    room = size < room ? size : room;
    trace_write(to, room, caller);
    return (vsnprintf)(to, room, format, arguments);
}

int twin64_sprintf(char *to, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = print(to, SIZE_MAX, format, arguments, CALLER);
    va_end(arguments);
    return length;
}

int twin64_snprintf(char *to, size_t room, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = print(to, room, format, arguments, CALLER);
    va_end(arguments);
    return length;
}

#undef qsort
void twin64_qsort(void *items, size_t count, size_t size,
                  int (*compare)(const void *one, const void *other))
{
    trace_read(items, count * size, CALLER);
    trace_write(items, count * size, CALLER);
    qsort(items, count, size, compare);
}

/* Its state is in the C library, where no search can restore it. */
__attribute__((weak)) int rand(void)
{
    module_hooks.stop(
        FAULT_BROKEN_RULE,
        "stops: the game calls rand, whose numbers are not a C64's: use <twin64/random.h>", NULL,
        0);
    return 0;
}
