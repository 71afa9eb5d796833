/*
 * A program's labels, from a file that its assembler, linker or compiler wrote. docs/labels.md
 * lists the forms. A label in a scope has a name such as player.x.
 */
#ifndef SIM_FORMATS_SYMBOLS_LABELS_H
#define SIM_FORMATS_SYMBOLS_LABELS_H

#include "base/lines.h"

#define LABELS_MAX_COUNT 200000

struct label {
    char *name;
    uint16_t address;
    uint64_t line;
};

struct labels {
    char *path;
    char *unreadable; /* with no path: why the file that was found could not be read; or NULL */
    struct label *items;
    size_t count;
    size_t capacity;
};

bool labels_read(struct labels *labels, const char *path, struct error *error);

/* `scope` is empty, or ends with a dot. A constant that can be no address is skipped. */
bool labels_add(struct labels *labels, const char *scope, const char *name, int64_t value,
                uint64_t line, struct error *error);

void labels_free(struct labels *labels);

/*
 * A name is looked for as it is; failing that, with a C compiler's underscore; then within any
 * scope; then in any letter case. Finding fails if it is missing, or stands for two addresses.
 */
bool labels_has(const struct labels *labels, const char *name);
bool labels_find(const struct labels *labels, const char *name, uint16_t *address,
                 struct error *error);

/* A label, or an address as $15F5, 0x15F5 or 5621, and then perhaps an offset such as +1. */
bool labels_resolve(const struct labels *labels, const char *place, uint16_t *address,
                    struct error *error);

/* Where the routine around an address begins, by the nearest named label below; 0 if none is. */
uint16_t labels_routine(const struct labels *labels, uint16_t address);

/* "$0A3F (game_step+12)", by the nearest named label below. */
void labels_describe(const struct labels *labels, uint16_t address, char *text, size_t size);

#endif
