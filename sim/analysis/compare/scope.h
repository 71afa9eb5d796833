/* What a comparison covered, and what it did not. */
#ifndef SIM_ANALYSIS_COMPARE_SCOPE_H
#define SIM_ANALYSIS_COMPARE_SCOPE_H

#include "base/memory.h"

#define EVERY_FRAME UINT64_MAX

/* Start it zeroed. */
struct scope {
    struct scope_item {
        char *name;      /* "x", "taken_0 to taken_2", "rows 1-22 of the screen" */
        uint64_t frames; /* on which it was compared; 0 if on none */
    } * items;
    size_t count;
    size_t capacity;
};

void scope_add(struct scope *scope, uint64_t frames, const char *format, ...) PRINTF_LIKE(3, 4);
void scope_free(struct scope *scope);

#endif
