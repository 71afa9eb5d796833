/* A 1541 disk image: 35 tracks, with no error bytes. */
#ifndef SIM_FORMATS_DISK_D64_H
#define SIM_FORMATS_DISK_D64_H

#include <stddef.h>
#include <stdint.h>

#include "base/memory.h"

#define D64_SIZE 174848
#define D64_NAME_SIZE 17

void d64_format(uint8_t image[D64_SIZE], const char *name);

/* Adds a PRG file, in place of any of that name. If it fails, the image is no longer to be used. */
bool d64_add(uint8_t image[D64_SIZE], const char *name, const uint8_t *bytes, size_t size,
             struct error *error);

/* Appends a file's bytes. False if there is no such file, or it was never closed. */
bool d64_read(const uint8_t image[D64_SIZE], const char *name, struct buffer *contents);

/* The name of the directory's nth entry, which is empty for an unused one. False past the last. */
bool d64_name(const uint8_t image[D64_SIZE], size_t n, char name[D64_NAME_SIZE]);

#endif
