/*
 * The handler for the compiler's check of array indexes, which every game is built with. It takes
 * the place of UBSan's runtime, so a module needs no library for it.
 */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "module/hooks.h"

/* These three are laid out by the compiler. */
struct check_location {
    const char *file;
    uint32_t line;
    uint32_t column;
};

struct check_type {
    uint16_t kind;
    uint16_t info; /* of an integer: log2 of its bits, and below that a bit for its sign */
    char name[];
};

struct index_check {
    struct check_location location;
    const struct check_type *array;
    const struct check_type *index;
};

/* NOLINTBEGIN(bugprone-reserved-identifier): the compiler chooses this name. */
void __ubsan_handle_out_of_bounds_abort(void *data, void *value);

void __ubsan_handle_out_of_bounds_abort(void *data, void *value)
{
    const struct index_check *const check = data;
    const int unused_bits = 64 - (1 << (check->index->info >> 1));
    int64_t index = (int64_t)(uintptr_t)value;
    if ((check->index->info & 1) != 0 && unused_bits > 0) {
        index = (int64_t)((uint64_t)index << unused_bits) >> unused_bits;
    }
    const char *const size = strchr(check->array->name, '[');
    char what[128];
    snprintf(what, sizeof what, "stops: index %" PRId64 " is out of bounds for an array of %.*s",
             index, size != NULL ? (int)strcspn(size + 1, "]") : 0, size != NULL ? size + 1 : "");
    module_hooks.stop(FAULT_OUT_OF_BOUNDS, what, check->location.file, check->location.line);
    __builtin_trap();
}
/* NOLINTEND(bugprone-reserved-identifier) */
