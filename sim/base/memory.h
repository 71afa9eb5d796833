/* Allocation that does not return without memory. Release all of it with free. */
#ifndef SIM_BASE_MEMORY_H
#define SIM_BASE_MEMORY_H

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed. */
void *memory_new(size_t count, size_t size) __attribute__((returns_nonnull));

/* Returns `items` with room for `needed` of them, doubling `capacity` as it must. */
void *memory_grow(void *items, size_t *capacity, size_t needed, size_t size)
    __attribute__((returns_nonnull));

char *memory_printf(const char *format, ...) PRINTF_LIKE(1, 2) __attribute__((returns_nonnull));
char *memory_vprintf(const char *format, va_list arguments) PRINTF_LIKE(1, 0)
    __attribute__((returns_nonnull));

/* Bytes that grow at the end. Start it zeroed. */
struct buffer {
    uint8_t *bytes;
    size_t size;
    size_t capacity;
};

void buffer_append(struct buffer *buffer, const void *bytes, size_t size);

/* Appends so many bytes for the caller to fill, and returns the first. */
void *buffer_extend(struct buffer *buffer, size_t size) __attribute__((returns_nonnull));

bool buffer_equals(const struct buffer *one, const struct buffer *other);

/* Appends text, and keeps a zero after it, uncounted. */
void buffer_print(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vprint(struct buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Appends an item to a list that commas separate. */
void buffer_list(struct buffer *list, const char *format, ...) PRINTF_LIKE(2, 3);

/* Appends the low `width` bytes of a number, lowest first. */
void buffer_append_number(struct buffer *buffer, uint32_t number, size_t width);

/* Reads such a number back. */
static inline uint32_t number_at(const uint8_t *bytes, size_t width)
{
    uint32_t number = 0;
    while (width-- > 0) {
        number = number << 8 | bytes[width];
    }
    return number;
}

#endif
