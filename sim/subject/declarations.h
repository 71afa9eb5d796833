/*
 * cc65 writes no types into its debug file, so they are read from the declarations in the source.
 * There is no preprocessor here: whatever is not plain has no known type.
 */
#ifndef SIM_SUBJECT_DECLARATIONS_H
#define SIM_SUBJECT_DECLARATIONS_H

#include "subject/c_types.h"

/* Start it zeroed. */
struct declarations {
    struct c_types types;
    struct c_types names; /* its members are the names at file scope; `offset` is their kind */
};

/* `text` is as source_text gives it. Read headers first. */
void declarations_read(struct declarations *declarations, const char *text);
void declarations_free(struct declarations *declarations);

/* A variable's type, or TYPE_UNKNOWN. */
size_t declarations_find(const struct declarations *declarations, const char *name);

#endif
