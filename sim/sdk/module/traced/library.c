/* The traced module's side of libc/stdio.h and libc/stdlib.h. */
#include <stdio.h>
#include <stdlib.h>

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

#undef qsort
void twin64_qsort(void *items, size_t count, size_t size,
                  int (*compare)(const void *one, const void *other))
{
    trace_read(items, count * size, CALLER);
    trace_write(items, count * size, CALLER);
    qsort(items, count, size, compare);
}
