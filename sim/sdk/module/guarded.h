/* What redzones.c knows of `game` and `data`. The traced module looks here at every access. */
#ifndef SIM_SDK_MODULE_GUARDED_H
#define SIM_SDK_MODULE_GUARDED_H

#include <twin64/module.h>

/* The bytes of one field, of one half of a SPLIT, or of all of a STRUCTS. */
struct extent {
    const char *name;
    const char *suffix;
    size_t start;
    size_t end;
    size_t redzone; /* its size on each side; 0 for a single number */
};

struct guarded_struct {
    struct field_reader reader;
    const char *name;
    uint8_t *bytes;
    size_t size;
    struct extent *extents;
    size_t extent_count;
    uint16_t *room; /* for each byte, how many its field has from there on; 0 between fields */
    struct canary_word {
        size_t offset;
        uint64_t mask;
    } * words;
    size_t word_count;
};

enum {
    STATE,
    DATA,
    STRUCT_COUNT
};

extern struct guarded_struct redzones_guarded[STRUCT_COUNT];

/* The struct that holds the address, or NULL. */
static inline const struct guarded_struct *struct_at(uintptr_t address, size_t *offset)
{
    for (size_t at = 0; at < STRUCT_COUNT; ++at) {
        *offset = address - (uintptr_t)redzones_guarded[at].bytes;
        if (*offset < redzones_guarded[at].size) {
            return &redzones_guarded[at];
        }
    }
    return NULL;
}

static inline bool is_between_fields(const void *address)
{
    size_t offset = 0;
    const struct guarded_struct *const whole = struct_at((uintptr_t)address, &offset);
    return whole != NULL && whole->room[offset] == 0;
}

#endif
