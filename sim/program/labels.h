/* A program's labels, from the file that ld65 -Ln writes: `al 00090D ._x`. */
#ifndef SIM_PROGRAM_LABELS_H
#define SIM_PROGRAM_LABELS_H

#include "base/lines.h"

struct label {
    char *name;
    uint16_t address;
    uint64_t line;
};

struct labels {
    char *path;
    struct label *items;
    size_t count;
    size_t capacity;
};

bool labels_read(struct labels *labels, const char *path, struct error *error);
void labels_free(struct labels *labels);

/* Fails if the name is missing, or stands for two addresses. */
bool labels_find(const struct labels *labels, const char *name, uint16_t *address,
                 struct error *error);

/* "$0A3F (game_step+12)", by the nearest named label below. */
void labels_describe(const struct labels *labels, uint16_t address, char *text, size_t size);

#endif
