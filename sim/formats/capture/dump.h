/* Some of a C64's memory at one moment, as a file or an emulator gives it. */
#ifndef SIM_FORMATS_CAPTURE_DUMP_H
#define SIM_FORMATS_CAPTURE_DUMP_H

#include <string.h>

#include "base/memory.h"
#include "base/model.h"

struct extent {
    uint32_t first;
    uint32_t end;
};

/* Which addresses a dump has, in the order in which they came. Start it zeroed. */
struct shape {
    struct extent *extents;
    size_t count;
    size_t capacity;
};

void shape_add(struct shape *shape, uint32_t first, uint32_t end);
size_t shape_size(const struct shape *shape);
void shape_copy(struct shape *shape, const struct shape *from);

static inline bool shape_equals(const struct shape *one, const struct shape *other)
{
    return one->count == other->count &&
           (one->count == 0 ||
            memcmp(one->extents, other->extents, one->count * sizeof *one->extents) == 0);
}

/* Of the checkpoint that a dump follows. Zero where a file does not say. */
struct hit {
    uint32_t site; /* the program counter and the stack pointer */
    uint64_t clock;
};

struct dump {
    struct hit hit;
    uint64_t offset;  /* frames since the file's first dump */
    uint64_t line;    /* where it begins; 0 in a file that has none */
    bool lacks_chips; /* at $D000-$DFFF it has the RAM that lies beneath them */
    struct shape shape;
    bool has[C64_MEMORY_SIZE];
    uint8_t memory[C64_MEMORY_SIZE];
};

struct dump *dump_new(void);
void dump_free(struct dump *dump);
void dump_clear(struct dump *dump);

/* They must end within the memory. */
void dump_put(struct dump *dump, uint32_t address, const uint8_t *bytes, size_t size);

#endif
