/*
 * What games use of <string.h>, since the C library is not traced. A sanitized module has these
 * too: in a twin64 that was built without it, AddressSanitizer cannot intercept the library's.
 */
#include <stdint.h>
#include <string.h>

#include "module/traced/accesses.h"

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,bugprone-reserved-identifier) */

static void *copy(void *to, const void *from, size_t size, const void *caller)
{
    trace_read(from, size, caller);
    trace_write(to, size, caller);
    uint8_t *const target = to;
    const uint8_t *const source = from;
    if ((uintptr_t)to - (uintptr_t)from >= size) {
        for (size_t at = 0; at < size; ++at) {
            target[at] = source[at];
        }
    } else {
        while (size-- > 0) {
            target[size] = source[size];
        }
    }
    return to;
}

static void *fill(void *to, int value, size_t size, const void *caller)
{
    trace_write(to, size, caller);
    for (size_t at = 0; at < size; ++at) {
        ((uint8_t *)to)[at] = (uint8_t)value;
    }
    return to;
}

/* The index of the first byte that is `value` or `other`, or else `size`. */
static size_t find(const void *bytes, int value, int other, size_t size, const void *caller)
{
    const uint8_t *const first = bytes;
    size_t at = 0;
    while (at < size && first[at] != (uint8_t)value && first[at] != (uint8_t)other) {
        ++at;
    }
    trace_read(bytes, at + (at < size), caller);
    return at;
}

static int compare(const uint8_t *one, const uint8_t *other, size_t size, int stops_at_zero,
                   const void *caller)
{
    size_t at = 0;
    while (at < size && one[at] == other[at] && !(stops_at_zero && one[at] == 0)) {
        ++at;
    }
    const size_t read = stops_at_zero && at < size ? at + 1 : size;
    trace_read(one, read, caller);
    trace_read(other, read, caller);
    return at < size ? one[at] - other[at] : 0;
}

#define LENGTH(text) find(text, 0, 0, SIZE_MAX, CALLER)
#define DEFINE(type, name, parameters, result) \
    type name parameters                       \
    {                                          \
        return result;                         \
    }

/* From version 16, clang turns a copy of a struct into a call of these. */
void *__tsan_memcpy(void *to, const void *from, size_t size);
void *__tsan_memmove(void *to, const void *from, size_t size);
void *__tsan_memset(void *to, int value, size_t size);

// clang-format off
DEFINE(void *, __tsan_memcpy, (void *to, const void *from, size_t size), copy(to, from, size, CALLER))
DEFINE(void *, __tsan_memmove, (void *to, const void *from, size_t size), copy(to, from, size, CALLER))
DEFINE(void *, __tsan_memset, (void *to, int value, size_t size), fill(to, value, size, CALLER))
DEFINE(void *, memcpy, (void *to, const void *from, size_t size), copy(to, from, size, CALLER))
DEFINE(void *, memmove, (void *to, const void *from, size_t size), copy(to, from, size, CALLER))
DEFINE(void *, memset, (void *to, int value, size_t size), fill(to, value, size, CALLER))
DEFINE(int, memcmp, (const void *a, const void *b, size_t size), compare(a, b, size, 0, CALLER))
DEFINE(int, strcmp, (const char *a, const char *b), compare((const void *)a, (const void *)b, SIZE_MAX, 1, CALLER))
DEFINE(int, strncmp, (const char *a, const char *b, size_t size), compare((const void *)a, (const void *)b, size, 1, CALLER))
DEFINE(size_t, strlen, (const char *text), LENGTH(text))
DEFINE(char *, strcpy, (char *to, const char *from), copy(to, from, LENGTH(from) + 1, CALLER))
DEFINE(char *, strcat, (char *to, const char *from), (copy(to + LENGTH(to), from, LENGTH(from) + 1, CALLER), to))
// clang-format on

char *strncpy(char *to, const char *from, size_t size)
{
    const size_t length = find(from, 0, 0, size, CALLER);
    fill(to + length, 0, size - length, CALLER);
    return copy(to, from, length, CALLER);
}

void *memchr(const void *bytes, int value, size_t size)
{
    const size_t at = find(bytes, value, value, size, CALLER);
    return at < size ? (uint8_t *)bytes + at : NULL;
}

char *strchr(const char *text, int value)
{
    const size_t at = find(text, value, 0, SIZE_MAX, CALLER);
    return text[at] == (char)value ? (char *)text + at : NULL;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name,bugprone-reserved-identifier) */
