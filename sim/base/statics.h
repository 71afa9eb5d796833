/* The variables of a library, as bytes that can be saved and put back while it stays loaded. */
#ifndef SIM_BASE_STATICS_H
#define SIM_BASE_STATICS_H

#include "base/channel.h"

#define STATICS_MAX_RANGES 4

struct statics {
    size_t count; /* 0 if the library was not found */
    struct statics_range {
        uint8_t *start;
        size_t size;
    } ranges[STATICS_MAX_RANGES];
};

/* Of the library that has this address in it. */
struct statics statics_find(const void *address);

void statics_save(const struct statics *statics, struct buffer *to);
void statics_restore(const struct statics *statics, struct message *from);

#endif
