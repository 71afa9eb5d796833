/*
 * Art from an editor's file, as the named arrays and constants that a game's C gets. docs/art.md
 * lists the names for each kind of file.
 */
#ifndef SIM_FORMATS_ART_ART_H
#define SIM_FORMATS_ART_ART_H

#include "base/memory.h"

#define ART_MAX_ARRAY_SIZE 65535 /* bytes: cc65 can declare no more */

struct art_array {
    char *name;
    uint16_t *values;
    size_t count;
    bool is_wide; /* a value is over 255, so the type is uint16_t */
};

struct art_constant {
    char *name;
    long value;
};

/* Start it zeroed. A name here lacks the prefix that the file's own name gives it. */
struct art {
    struct art_array *arrays;
    size_t array_count;
    size_t array_capacity;
    struct art_constant *constants;
    size_t constant_count;
    size_t constant_capacity;
};

typedef bool art_json_reader(const char *path, struct art *art, struct error *error);

/*
 * Reads CharPad, SpritePad, Spritemate, Koala or PNG, and passes twin64's own JSON on to
 * `read_json`. Free `art` even after a failure.
 */
bool art_read(const char *path, art_json_reader *read_json, struct art *art, struct error *error);

void art_free(struct art *art);

/* These copy what they are given. Only the letters and digits of a name reach the C source. */
void art_add_bytes(struct art *art, const char *name, const uint8_t *bytes, size_t count);
void art_add_numbers(struct art *art, const char *name, const uint16_t *numbers, size_t count);
void art_add_constant(struct art *art, const char *name, long value);

/* GROUP_LABEL, for a name that the artist typed. If that is taken, `_index` is appended. */
void art_add_label(struct art *art, const char *group, const char *label, size_t index);

/*
 * Writes `stem`.c and `stem`.h, whose own name is the prefix. If ART_PART is defined when the
 * source is compiled, it holds only the array of that number, so that a linker can leave it out.
 */
bool art_write_source(const struct art *art, const char *stem, struct error *error);

#endif
