/*
 * A 1541 disk image of 35 to 42 tracks, with or without error bytes. Every track can be read. As
 * with the drive's own DOS, new files go on the first 35.
 *
 * Names are PETSCII, in which ASCII's small letters count as capitals.
 */
#ifndef SIM_FORMATS_DISK_D64_H
#define SIM_FORMATS_DISK_D64_H

#include <stddef.h>
#include <stdint.h>

#include "base/memory.h"

#define D64_SIZE 174848     /* of 35 tracks */
#define D64_MAX_SIZE 206114 /* of 42, with error bytes */
#define D64_NAME_SIZE 17

/* Makes a new, empty image. The caller frees its bytes. */
struct buffer d64_format(const char *name);

/* The other calls take only an image of a size for which this is not 0. */
uint8_t d64_tracks(size_t size);

enum d64_result {
    D64_WRITTEN,
    D64_FULL,
    D64_DAMAGED /* it is no DOS disk, or its BAM is wrong, so that a write could destroy a file */
};

/* Adds a PRG file, in place of any of that name. If either fails, the image is unchanged. */
enum d64_result d64_add(struct buffer *image, const char *name, const uint8_t *bytes, size_t size);
enum d64_result d64_remove(struct buffer *image, const char *name);

enum d64_type {
    D64_SEQ = 1,
    D64_PRG,
    D64_USR
};

/* Both are for the first file that matches, which must exist. */
enum d64_type d64_type_of(const struct buffer *image, const char *pattern);
void d64_set_type(struct buffer *image, const char *pattern, enum d64_type type);

/* Whether the directory's nth entry is a file that matches. */
bool d64_matches(const struct buffer *image, size_t n, const char *pattern);

/* NULL if there is no such sector. */
const uint8_t *d64_sector(const struct buffer *image, uint8_t track, uint8_t sector);

/* Appends "$": a BASIC program that lists the files that match or, with no pattern, its sectors. */
void d64_directory(const struct buffer *image, const char *pattern, struct buffer *contents);

/* Appends the bytes of the first closed file that matches, where * and ? are wildcards. */
bool d64_read(const struct buffer *image, const char *pattern, struct buffer *contents);

/* The name of the directory's nth entry, which is empty for an unused one. False past the last. */
bool d64_name(const struct buffer *image, size_t n, char name[D64_NAME_SIZE]);

/* Whether the BAM covers all the files, and none of them is unclosed. */
bool d64_is_consistent(const struct buffer *image);

#endif
