#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *required(void *memory)
{
    if (memory == NULL) {
        fputs("twin64: out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *memory_new(size_t count, size_t size)
{
    return required(calloc(count > 0 ? count : 1, size));
}

void *memory_grow(void *items, size_t *capacity, size_t needed, size_t size)
{
    if (items != NULL && needed <= *capacity) {
        return items;
    }
    *capacity = 2 * needed + 1;
    return required(realloc(items, *capacity * size));
}

char *memory_vprintf(const char *format, va_list arguments)
{
    char *text = NULL;
    return required(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char *memory_printf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *const text = memory_vprintf(format, arguments);
    va_end(arguments);
    return text;
}

void buffer_vprint(struct buffer *buffer, const char *format, va_list arguments)
{
    char *const text = memory_vprintf(format, arguments);
    buffer_append(buffer, text, strlen(text) + 1);
    --buffer->size;
    free(text);
}

void buffer_print(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprint(buffer, format, arguments);
    va_end(arguments);
}

void *buffer_extend(struct buffer *buffer, size_t size)
{
    buffer->bytes = memory_grow(buffer->bytes, &buffer->capacity, buffer->size + size, 1);
    buffer->size += size;
    return buffer->bytes + buffer->size - size;
}

void buffer_append(struct buffer *buffer, const void *bytes, size_t size)
{
    void *const room = buffer_extend(buffer, size);
    if (size > 0) {
        memcpy(room, bytes, size);
    }
}

void buffer_list(struct buffer *list, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_print(list, "%s", list->size > 0 ? ", " : "");
    buffer_vprint(list, format, arguments);
    va_end(arguments);
}

bool buffer_equals(const struct buffer *one, const struct buffer *other)
{
    return one->size == other->size &&
           (one->size == 0 || memcmp(one->bytes, other->bytes, one->size) == 0);
}

void buffer_append_number(struct buffer *buffer, uint32_t number, size_t width)
{
    for (size_t at = 0; at < width; ++at) {
        const uint8_t byte = (uint8_t)(number >> (8 * at));
        buffer_append(buffer, &byte, 1);
    }
}
