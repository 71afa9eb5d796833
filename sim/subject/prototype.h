/* How cc65 calls a function, by its declaration. A debug file has no types, so this reads the C. */
#ifndef SIM_SUBJECT_PROTOTYPE_H
#define SIM_SUBJECT_PROTOTYPE_H

#include "subject/sources.h"

enum {
    PUSHED_UNKNOWN = -1,
    PUSHED_IN_Y = -2 /* it takes a variable number of arguments */
};

struct prototype {
    int pushed; /* bytes of arguments on the C stack, or one of the above */
    bool returns_byte;
    bool returns_signed;
};

/* What cannot be told, as for a struct passed by value, is left unknown. */
struct prototype prototype_find(const struct sources *sources, const char *name);

#endif
