/*
 * What is known of a foreign program's source and compiler, from the debug file beside its PRG:
 * ld65's .dbg, Oscar64's .dbj or KickAssembler's .dbg. Any of it may be missing.
 */
#ifndef SIM_SUBJECT_DEBUG_INFO_H
#define SIM_SUBJECT_DEBUG_INFO_H

#include "subject/c_types.h"
#include "subject/sources.h"

struct debug_info {
    struct sources sources; /* whose places are empty if there is no file */
    struct c_object *objects;
    size_t object_count;
    size_t object_capacity;
    char *unusable;     /* why the file that was found is not used; or NULL */
    struct map numbers; /* all that lie in those objects */

    /* The compiler's part of the zero page; empty if the compiler is not known. */
    struct extent temporaries;
    uint8_t stack_pointer; /* of its C stack; or 0 */
    bool has_exact_lines;  /* its optimiser moves no store to another line */
};

/* A file that only happens to lie there may be anything, so one that is of no use is no error. */
void debug_info_read(struct debug_info *info, const char *prg_path, const struct buffer *prg,
                     const struct labels *labels);
void debug_info_free(struct debug_info *info);

/* The object that covers an address, or NULL. */
const struct c_object *debug_info_object_at(const struct debug_info *info, uint16_t address);

/* For the reader of each format. `path` is the debug file's. */
void debug_info_add_object(struct debug_info *info, const char *name, int64_t first, int64_t end,
                           const struct c_types *types, size_t type);
bool debug_info_from_ld65(struct debug_info *info, struct buffer *text, const char *path,
                          struct error *error);
bool debug_info_from_oscar64(struct debug_info *info, const struct buffer *text, const char *path,
                             struct error *error);

/* Gives addresses a line. The file is added if it is new; NULL if there are too many. */
struct source_file *debug_info_file(struct debug_info *info, const char *name, const char *path);
void debug_info_mark(struct debug_info *info, int64_t first, int64_t end,
                     struct source_place place);

#endif
