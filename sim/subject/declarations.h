/*
 * cc65 writes no types into its debug file, so they are read from the declarations in the source.
 * There is no preprocessor here: whatever is not plain has no known type.
 */
#ifndef SIM_SUBJECT_DECLARATIONS_H
#define SIM_SUBJECT_DECLARATIONS_H

#include "subject/c_types.h"
#include "subject/sources.h"

enum {
    PUSHED_UNKNOWN = -1,
    PUSHED_IN_Y = -2 /* it takes a variable number of arguments */
};

/* How cc65 calls a function. */
struct prototype {
    int pushed; /* bytes of arguments on the C stack, or one of the above */
    bool returns_byte;
    bool returns_signed;
};

enum name_kind {
    NAME_VARIABLE,
    NAME_TYPEDEF,
    NAME_TAG,
    NAME_FUNCTION /* whose `type` is its place among the prototypes */
};

/* Start it zeroed. */
struct declarations {
    struct c_types types;
    struct c_types names; /* its members are the names at file scope; `offset` is their kind */
    struct c_types earlier_names; /* from the last pass over the headers */
    struct buffer prototypes;
};

void declarations_read_sources(struct declarations *declarations, const struct sources *sources);
void declarations_read(struct declarations *declarations, const char *text); /* a source_text */
void declarations_free(struct declarations *declarations);

/* Returns whether the name is declared. Its type may still be TYPE_UNKNOWN. */
bool declarations_look_up(const struct declarations *known, enum name_kind kind, const char *name,
                          size_t *type);

/* A variable's type, or TYPE_UNKNOWN. */
size_t declarations_find(const struct declarations *declarations, const char *name);

/* What cannot be told, as for a struct passed by value, is left unknown. */
struct prototype declarations_find_function(const struct declarations *declarations,
                                            const char *name);

#endif
