/*
 * What is in drive 8: a whole disk image, held in memory.
 *
 * A disk may be opened on a D64 file, or on a folder whose files then make up the image. That is
 * read again whenever a file is asked for, and written atomically when one is saved. A zeroed
 * struct is a fresh, empty disk that is only in memory.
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

struct disk {
    enum disk_condition condition;
    char *path; /* where saves go, or NULL */
    bool is_image;
    bool has_all_files;
    struct buffer image;     /* empty while the disk is blank */
    struct buffer last_read; /* what disk_read gave */
    struct error trouble;    /* the first error in reading or writing `path`; STATUS_OK if none */
};

/* `which` is a folder, a .d64 file, "no-disk" or "no-drive". The first save creates it. */
bool disk_open(struct disk *disk, const char *which, struct error *error);
void disk_close(struct disk *disk);

/* The same, but only in memory: nothing is ever saved to `which`. */
bool disk_open_copy(struct disk *disk, const char *which, struct error *error);

/* The same files, on a disk that is only in memory. With `from` NULL, a fresh one. */
void disk_copy(struct disk *copy, const struct disk *from);

/*
 * A twin64 game can read only its saves, so at first a folder gives only those, however much else
 * it holds. Any other program needs the rest too.
 */
bool disk_add_all_files(struct disk *disk, struct error *error);

/*
 * As a drive answers. `reply` gets its text for any outcome but DRIVE_ABSENT. The contents, with
 * their load address, last until the next read.
 */
enum drive_outcome disk_read(struct disk *disk, const char *name, const struct buffer **contents,
                             char reply[DRIVE_REPLY_SIZE]);
enum drive_outcome disk_write(struct disk *disk, const char *name, const uint8_t *bytes,
                              size_t size, char reply[DRIVE_REPLY_SIZE]);
enum drive_outcome disk_write_as(struct disk *disk, const char *name, enum d64_type type,
                                 const uint8_t *bytes, size_t size, char reply[DRIVE_REPLY_SIZE]);
enum drive_outcome disk_scratch(struct disk *disk, const char *name, char reply[DRIVE_REPLY_SIZE]);

/* Saves each complete file that the image `after` has, and `before` lacks or has otherwise. */
void disk_save_changed_files(struct disk *disk, const struct buffer *before,
                             const struct buffer *after);

/* For an emulator: writes the image to a file, and later keeps whatever was saved to that. */
bool disk_export(const struct disk *disk, const char *path, struct error *error);
void disk_import(struct disk *disk, const char *path);

#endif
