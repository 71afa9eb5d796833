/*
 * What is in drive 8: a few small files, held in memory.
 *
 * A disk may be opened on a folder or a D64 image. Each file is then read from there when it is
 * asked for, and written there, whole or not at all, when it is saved. A zeroed struct is a fresh,
 * empty disk that is only in memory.
 */
#ifndef SIM_FORMATS_DISK_DISK_H
#define SIM_FORMATS_DISK_DISK_H

#include <twin64/port.h>

#include "formats/disk/d64.h"

enum disk_condition {
    DISK_READY,
    DISK_NO_DISK,
    DISK_NO_DRIVE
};

struct disk_file {
    char name[D64_NAME_SIZE]; /* matches in any case */
    struct buffer contents;   /* with the load address */
};

struct disk {
    enum disk_condition condition;
    char *path; /* where saves go, or NULL */
    bool is_image;
    struct disk_file *files;
    size_t count;
    size_t capacity;
    struct error trouble; /* the first error in reading or writing `path`; STATUS_OK if none */
};

/* `which` is a folder, a .d64 file, "no-disk" or "no-drive". The first save creates it. */
bool disk_open(struct disk *disk, const char *which, struct error *error);
void disk_close(struct disk *disk);

/* The same files, on a disk that is only in memory. With `from` NULL, a fresh one. */
void disk_copy(struct disk *copy, const struct disk *from);

/* As a drive answers. `reply` gets its text for any outcome but DRIVE_ABSENT. */
enum drive_outcome disk_read(struct disk *disk, const char *name, const struct buffer **contents,
                             char reply[DRIVE_REPLY_SIZE]);
enum drive_outcome disk_write(struct disk *disk, const char *name, const uint8_t *bytes,
                              size_t size, char reply[DRIVE_REPLY_SIZE]);

/* For an emulator: an image with the disk's files, and then whatever it has saved there. */
bool disk_to_image(const struct disk *disk, uint8_t image[D64_SIZE], struct error *error);
void disk_take_changes(struct disk *disk, const uint8_t image[D64_SIZE]);

#endif
