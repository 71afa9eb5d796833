/* Whole files, paths, and output that replaces a file atomically. "-" is stdin or stdout. */
#ifndef SIM_BASE_FILE_H
#define SIM_BASE_FILE_H

#include <stdio.h>

#include "base/memory.h"

#ifdef _WIN32
#define FOLDER_SEPARATORS "/\\"
#else
#define FOLDER_SEPARATORS "/"
#endif

/*
 * Says that the command will write `path`, for `option`. If it then comes to read that file, the
 * reading fails and the file is not replaced. Both texts must last.
 */
void file_announce_output(const char *option, const char *path);
bool file_has_read_output(void); /* whether it has tried to */

/* Call it first. A closed standard stream stays unusable, but no other file takes its number. */
void file_reserve_standard_streams(void);

/* What file_open asks first, for a file that is read in another way. */
bool file_may_read(const char *path, struct error *error);

FILE *file_open(const char *path, struct error *error);
void file_close(FILE *file);

/* Refuses a file of more than `limit` bytes. A zero byte follows the contents, uncounted. */
bool file_read(const char *path, size_t limit, struct buffer *contents, struct error *error);

bool file_write(const char *path, const void *bytes, size_t size, struct error *error);
bool file_copy(const char *from, const char *to, struct error *error);
bool file_can_write(const char *path, struct error *error); /* it is left as it was */
bool file_exists(const char *path);
bool file_is_regular(const char *path);
bool file_has_contents(const char *path);
bool file_is_read_only(const char *path); /* also to root, if nobody has the right to write it */
bool file_is_same(const char *path, const char *other);

/* A number that changes whenever the file is written or replaced; 0 if it is not there. */
uint64_t file_stamp(const char *path);

/*
 * Creates STEM.EXT empty, or STEM-2.EXT and so on if that exists, and returns the path to write to.
 * A file that holds just `contents` already serves too, unless that is NULL.
 */
char *file_reserve(const char *stem, const char *extension, const struct buffer *contents,
                   struct error *error);

/* Copies NAME.EXT to a new NAME-old.EXT, and returns that path. */
char *file_back_up(const char *path, struct error *error);

const char *path_name(const char *path); /* what follows the last folder */
char *path_folder(const char *path);     /* "." if it names none */
char *path_with_extension(const char *path, const char *extension);
bool path_has_extension(const char *path, const char *extension); /* in any case */
char *path_real(const char *path); /* with links followed; as it is, if it leads nowhere */
char *path_beside_program(const char *name); /* in the folder of the running executable */

struct output {
    FILE *file;
    char *path;
    char *temporary; /* where it is written until it is complete; NULL for a pipe or a device */
};

/* Refuses to replace a read-only file. */
bool output_open(struct output *output, const char *path, struct error *error);

/* Puts the file in its place if `keep`, else discards it. Returns whether it was kept whole. */
bool output_close(struct output *output, bool keep, struct error *error);

#endif
