/* Writing art files, importing them, and looking at what that gives. */
#ifndef TESTS_FORMATS_ART_IMPORT_H
#define TESTS_FORMATS_ART_IMPORT_H

#include "formats/art/art.h"
#include "support/support.h"

#define PUT(file, ...) \
    buffer_append(file, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

void save(const char *path, const struct buffer *file);

/* The functions below look at what the last call of this one read. */
void import(const char *path);

/* The message of an import that must fail. */
const char *refusal(const char *path);

/* Checks that each shorter copy of a file, from `shortest` bytes on, is said to be cut off. */
void assert_every_cut_is_named(const char *path, const struct buffer *file, size_t shortest,
                               const char *kind);

const uint16_t *values(const char *array);
const char *listed(const char *array); /* "1, 2, 3", or "none" */
long constant(const char *name);

#endif
