#include "analysis/compare/scope.h"

#include <stdlib.h>

void scope_add(struct scope *scope, uint64_t frames, const char *format, ...)
{
    scope->items =
        memory_grow(scope->items, &scope->capacity, scope->count + 1, sizeof *scope->items);
    va_list arguments;
    va_start(arguments, format);
    scope->items[scope->count++] = (struct scope_item){memory_vprintf(format, arguments), frames};
    va_end(arguments);
}

void scope_free(struct scope *scope)
{
    for (size_t at = 0; at < scope->count; ++at) {
        free(scope->items[at].name);
    }
    free(scope->items);
}
