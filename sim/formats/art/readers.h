/* The reader of each format. art_read puts the file's name before their messages. */
#ifndef SIM_FORMATS_ART_READERS_H
#define SIM_FORMATS_ART_READERS_H

#include "formats/art/art.h"

/* A file that is read from its start to its end. */
struct art_file {
    const char *path;
    const uint8_t *bytes;
    size_t size;
    size_t at;
    char kind[48]; /* what it seems to be, such as "a CharPad file of version 8" */
    struct error *error;
};

/* The next `size` bytes, or NULL if the file is cut off. `part` says what they are: "the map". */
const uint8_t *art_take(struct art_file *file, size_t size, const char *part);

/* The same for a text that ends with a zero. */
const char *art_take_text(struct art_file *file, const char *part);

/* The byte after a signature of three, or -1 if the file is cut off. It also sets `kind`. */
int art_take_version(struct art_file *file, const char *editor);

/* Sets an error: the file seems to be its `kind`, but... */
#define ART_FAIL(file, ...)                                   \
    (error_set((file)->error, STATUS_BAD_INPUT, __VA_ARGS__), \
     error_prefix((file)->error, "%s seems to be %s, but ", (file)->path, (file)->kind), false)

bool charpad_read(struct art_file *file, struct art *art);
bool spritepad_read(struct art_file *file, struct art *art);
bool spritepad_read_headerless(struct art_file *file, struct art *art);
bool koala_read(struct art_file *file, struct art *art);
bool png_art_read(struct art_file *file, struct art *art);

/* This one is JSON, and names the file itself. */
bool spritemate_read(const char *path, struct art *art, struct error *error);

#endif
