/*
 * Where each byte of a program came from, by two files beside its PRG: ld65's NAME.dbg, and
 * NAME.cc65, whose two lines name the compiler with its flags, and the project's folder.
 */
#ifndef SIM_SUBJECT_SOURCES_H
#define SIM_SUBJECT_SOURCES_H

#include "subject/program.h"

#define SOURCE_ANY_SIZE (16 << 20) /* where a debug file does not give a size */

struct source_file {
    char *path;    /* from the project's folder, if it lies inside */
    bool is_games; /* and not twin64's, or cc65's library or output */
    bool is_assembly;
    char *full_path;
    uint32_t size;       /* when it was built */
    struct buffer *text; /* source_text.h's */
};

struct source_place {
    const struct source_file *file; /* or NULL */
    const char *function;           /* NULL outside functions, as for data and most assembly */
    uint32_t line;
};

struct source_segment {
    char *name;
    uint32_t first;
    uint32_t size;
    bool is_writable;
};

struct sources {
    struct source_place *places; /* by address */
    struct source_file *files;
    size_t file_count;
    struct source_segment *segments;
    size_t segment_count;
    char **functions;
    size_t function_count;
    char *compiler; /* "cc65 2.19 -Oirs", or NULL */
};

/* Takes some milliseconds. Free them either way. */
bool sources_read(struct sources *sources, const struct program *program, struct error *error);
void sources_free(struct sources *sources);

/* For any program, once `places` has its room. Paths are given from `folder`, which may be NULL. */
struct debug_file;
void sources_from_ld65(struct sources *sources, const struct debug_file *debug, const char *folder);

static inline bool sources_is_games(const struct sources *sources, uint16_t address)
{
    const struct source_file *const file = sources->places[address].file;
    return file != NULL && file->is_games;
}

static inline bool sources_is_games_assembly(const struct sources *sources, uint16_t address)
{
    return sources_is_games(sources, address) && sources->places[address].file->is_assembly;
}

static inline bool sources_share_line(const struct sources *sources, uint16_t one, uint16_t other)
{
    return sources->places[one].file == sources->places[other].file &&
           sources->places[one].line == sources->places[other].line;
}

struct source_line {
    const char *path;
    uint32_t line;
    bool is_reached;
};

/* The game's own lines of C that made code, in order. `reached` is by address. Free the array. */
struct source_line *sources_game_lines(const struct sources *sources, const uint8_t *reached,
                                       size_t *count);

#endif
