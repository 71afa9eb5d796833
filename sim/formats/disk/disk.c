#include "formats/disk/disk.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/folder.h"

enum {
    PETSCII_SHIFT = 0x80,
    PETSCII_UNDERSCORE = 0xA4
};

/* storage.c's names. */
static bool is_save(const char *name)
{
    return path_has_extension(name, ".a") || path_has_extension(name, ".b");
}

/* As cc65 spells a PC's name, except that one with no small letter is not shifted. */
static void name_on_disk(const char *name, char petscii[D64_NAME_SIZE])
{
    const bool is_mixed = !is_save(name) && strpbrk(name, "abcdefghijklmnopqrstuvwxyz") != NULL;
    snprintf(petscii, D64_NAME_SIZE, "%s", name);
    for (char *letter = petscii; *letter != '\0'; ++letter) {
        const unsigned char code = (unsigned char)*letter;
        *letter = (char)(code == '_'                 ? PETSCII_UNDERSCORE
                         : is_mixed && isupper(code) ? code | PETSCII_SHIFT
                                                     : toupper(code));
    }
}

/* The folder's file for a name on the disk: the one that is there, or else a new one. */
static char *path_in_folder(const struct disk *disk, const char *name)
{
    char own[D64_NAME_SIZE];
    snprintf(own, sizeof own, "%s", name);
    for (char *letter = own; *letter != '\0'; ++letter) {
        const int code = (unsigned char)*letter;
        const bool is_plain =
            isprint(code) && strchr("/\\:*?\"<>|", code) == NULL && !(code == '.' && letter == own);
        *letter = (char)(code == PETSCII_UNDERSCORE      ? '_'
                         : isupper(code ^ PETSCII_SHIFT) ? code ^ PETSCII_SHIFT
                         : is_plain                      ? tolower(code)
                                                         : '-');
    }
    char **const names = folder_list(disk->path);
    const char *found = own;
    for (char **other = names; *other != NULL; ++other) {
        char petscii[D64_NAME_SIZE];
        name_on_disk(*other, petscii);
        found = strlen(*other) < D64_NAME_SIZE && strcasecmp(petscii, name) == 0 ? *other : found;
    }
    char *const path = memory_printf("%s/%s", disk->path, found);
    folder_free_list(names);
    return path;
}

static void format_if_blank(struct buffer *image)
{
    if (image->size == 0) {
        *image = d64_format("saves");
    }
}

static bool read_image(const char *path, struct buffer *image, struct error *error)
{
    if (file_read(path, D64_MAX_SIZE, image, error) &&
        (d64_tracks(image->size) != 0 || FAIL(error, STATUS_BAD_INPUT,
                                              "%s has %zu bytes, which no D64 has: one of 35 "
                                              "tracks has %d, and one of 40 has 196608",
                                              path, image->size, D64_SIZE))) {
        return true;
    }
    free(image->bytes);
    *image = (struct buffer){0};
    return false;
}

static bool add_from_folder(struct disk *disk, const char *name, struct error *error)
{
    char *const path = memory_printf("%s/%s", disk->path, name);
    char petscii[D64_NAME_SIZE];
    name_on_disk(name, petscii);
    struct buffer contents = {0};
    format_if_blank(&disk->image);
    const bool ok =
        !file_is_regular(path) ||
        (file_read(path, D64_SIZE, &contents, error) &&
         (d64_add(&disk->image, petscii, contents.bytes, contents.size) == D64_WRITTEN ||
          FAIL(error, STATUS_BAD_INPUT, "%s: the disk has no room left for it", path)));
    free(contents.bytes);
    free(path);
    return ok;
}

/* A name that is hidden, or too long for a drive, is not part of the disk. */
static bool read_folder(struct disk *disk, struct error *error)
{
    char **const names = folder_list(disk->path);
    bool ok = true;
    for (char **name = names; ok && *name != NULL; ++name) {
        if (**name != '.' && strlen(*name) < D64_NAME_SIZE &&
            (disk->has_all_files || is_save(*name))) {
            ok = add_from_folder(disk, *name, error);
        }
    }
    folder_free_list(names);
    return ok;
}

/* Read again each time, since another twin64 may have saved there meanwhile. */
static bool read_backing(struct disk *disk, struct error *error)
{
    free(disk->image.bytes);
    disk->image = (struct buffer){0};
    return disk->is_image ? !file_exists(disk->path) || read_image(disk->path, &disk->image, error)
                          : read_folder(disk, error);
}

bool disk_open(struct disk *disk, const char *which, struct error *error)
{
    *disk = (struct disk){0};
    if (strcasecmp(which, "no-disk") == 0 || strcasecmp(which, "no-drive") == 0) {
        disk->condition = strcasecmp(which, "no-disk") == 0 ? DISK_NO_DISK : DISK_NO_DRIVE;
        return true;
    }
    disk->is_image = !folder_exists(which) && path_has_extension(which, ".d64");
    const bool is_other_image = path_has_extension(which, ".d71") ||
                                path_has_extension(which, ".d81") ||
                                path_has_extension(which, ".g64");
    if (!disk->is_image && (file_exists(which) || is_other_image) && !folder_exists(which)) {
        return FAIL(error, STATUS_BAD_INPUT, "%s is neither a folder nor a .d64 file", which);
    }
    disk->path = memory_printf("%s", which);
    if (!read_backing(disk, error)) {
        disk_close(disk);
        return false;
    }
    return true;
}

bool disk_add_all_files(struct disk *disk, struct error *error)
{
    disk->has_all_files = true;
    if (disk->path == NULL || disk->is_image || read_backing(disk, error)) {
        return true;
    }
    error_prefix(error, "the files of the folder %s do not make one disk: ", disk->path);
    return false;
}

void disk_close(struct disk *disk)
{
    free(disk->image.bytes);
    free(disk->last_read.bytes);
    free(disk->path);
    *disk = (struct disk){0};
}

void disk_copy(struct disk *copy, const struct disk *from)
{
    *copy = (struct disk){.condition = from != NULL ? from->condition : DISK_READY};
    if (from != NULL && from->image.size > 0) {
        buffer_append(&copy->image, from->image.bytes, from->image.size);
    }
}

static enum drive_outcome answer(char *reply, enum drive_outcome outcome, const char *text)
{
    snprintf(reply, DRIVE_REPLY_SIZE, "%s", text);
    return outcome;
}

static enum drive_outcome answer_unready(const struct disk *disk, char *reply)
{
    return disk->condition == DISK_NO_DRIVE ? DRIVE_ABSENT
                                            : answer(reply, DRIVE_ERROR, DRIVE_NOT_READY);
}

static enum drive_outcome answer_io_error(struct disk *disk, const struct error *error, char *reply,
                                          const char *text)
{
    if (disk->trouble.status == STATUS_OK) {
        disk->trouble = *error;
    }
    return answer(reply, DRIVE_ERROR, text);
}

enum drive_outcome disk_read(struct disk *disk, const char *name, const struct buffer **contents,
                             char reply[DRIVE_REPLY_SIZE])
{
    struct error error;
    if (disk->condition != DISK_READY) {
        return answer_unready(disk, reply);
    }
    if (disk->path != NULL && !read_backing(disk, &error)) {
        return answer_io_error(disk, &error, reply, "20,READ ERROR");
    }
    disk->last_read.size = 0;
    const bool is_found = disk->image.size > 0 && d64_read(&disk->image, name, &disk->last_read);
    *contents = is_found ? &disk->last_read : NULL;
    return is_found ? answer(reply, DRIVE_OK, "00, OK")
                    : answer(reply, DRIVE_NO_FILE, "62,FILE NOT FOUND");
}

static bool remove_file(const char *path, struct error *error)
{
    return (!file_is_read_only(path) && remove(path) == 0) ||
           FAIL(error, STATUS_BAD_INPUT, "cannot scratch %s", path);
}

/* With no `bytes`, the file is removed. */
static const char *write_backing(const struct disk *disk, const char *name, const uint8_t *bytes,
                                 size_t size, struct error *error)
{
    char *const path =
        disk->is_image ? memory_printf("%s", disk->path) : path_in_folder(disk, name);
    const bool ok = disk->is_image ? file_write(path, disk->image.bytes, disk->image.size, error)
                    : bytes == NULL
                        ? remove_file(path, error)
                        : folder_make(disk->path, error) && file_write(path, bytes, size, error);
    const char *const reply = ok                        ? NULL
                              : file_is_read_only(path) ? "26,WRITE PROTECT ON"
                                                        : "25,WRITE ERROR";
    free(path);
    return reply;
}

enum drive_outcome disk_write(struct disk *disk, const char *name, const uint8_t *bytes,
                              size_t size, char reply[DRIVE_REPLY_SIZE])
{
    return disk_write_as(disk, name, D64_PRG, size > 0 ? bytes : (const uint8_t *)"", size, reply);
}

enum drive_outcome disk_scratch(struct disk *disk, const char *name, char reply[DRIVE_REPLY_SIZE])
{
    return disk_write_as(disk, name, D64_PRG, NULL, 0, reply);
}

enum drive_outcome disk_write_as(struct disk *disk, const char *name, enum d64_type type,
                                 const uint8_t *bytes, size_t size, char reply[DRIVE_REPLY_SIZE])
{
    struct error error;
    if (disk->condition != DISK_READY) {
        return answer_unready(disk, reply);
    }
    if (disk->path != NULL && !read_backing(disk, &error)) {
        return answer_io_error(disk, &error, reply, "25,WRITE ERROR");
    }
    format_if_blank(&disk->image);
    const enum d64_result result =
        bytes != NULL ? d64_add(&disk->image, name, bytes, size) : d64_remove(&disk->image, name);
    if (result == D64_WRITTEN && type != D64_PRG) {
        d64_set_type(&disk->image, name, type);
    }
    const char *failure = NULL;
    if (result != D64_WRITTEN) {
        failure = result == D64_FULL ? "72,DISK FULL" : "71,DIR ERROR";
        error_set(&error, STATUS_BAD_INPUT, "cannot save %s to %s: %s", name,
                  disk->path != NULL ? disk->path : "the disk",
                  result == D64_FULL ? "it has no room"
                                     : "it is not a DOS disk, or its block map (BAM) is damaged");
    } else if (disk->path != NULL) {
        failure = write_backing(disk, name, bytes, size, &error);
    }
    return failure != NULL ? answer_io_error(disk, &error, reply, failure)
                           : answer(reply, DRIVE_OK, "00, OK");
}

bool disk_export(const struct disk *disk, const char *path, struct error *error)
{
    struct disk copy;
    disk_copy(&copy, disk);
    format_if_blank(&copy.image);
    const bool ok = file_write(path, copy.image.bytes, copy.image.size, error);
    disk_close(&copy);
    return ok;
}

void disk_save_changed_files(struct disk *disk, const struct buffer *before,
                             const struct buffer *after)
{
    char name[D64_NAME_SIZE];
    for (size_t n = 0; after->size > 0 && d64_name(after, n, name); ++n) {
        struct buffer old = {0};
        struct buffer new = {0};
        if (*name != '\0' && d64_read(after, name, &new) &&
            !(before->size > 0 && d64_read(before, name, &old) && buffer_equals(&old, &new))) {
            char reply[DRIVE_REPLY_SIZE];
            const enum d64_type type = d64_type_of(after, name);
            disk_write_as(disk, name, type <= D64_USR ? type : D64_PRG,
                          new.size > 0 ? new.bytes : (const uint8_t *)"", new.size, reply);
        }
        free(old.bytes);
        free(new.bytes);
    }
}

/*
 * The image is taken whole, with its scratched files, file types and raw sectors. That would be
 * wrong if the emulator was stopped within a write, or if another twin64 has saved meanwhile. Then,
 * and for a folder, each complete file that changed is saved by itself.
 */
void disk_import(struct disk *disk, const char *path)
{
    struct disk before;
    disk_copy(&before, disk);
    format_if_blank(&before.image);
    struct buffer after;
    if (read_image(path, &after, &disk->trouble) && !buffer_equals(&before.image, &after) &&
        (disk->path == NULL || read_backing(disk, &disk->trouble))) {
        format_if_blank(&disk->image);
        if ((disk->path != NULL && !disk->is_image) || !d64_is_consistent(&before.image) ||
            !d64_is_consistent(&after) || !buffer_equals(&before.image, &disk->image)) {
            disk_save_changed_files(disk, &before.image, &after);
        } else if (disk->path == NULL ||
                   file_write(disk->path, after.bytes, after.size, &disk->trouble)) {
            disk->image.size = 0;
            buffer_append(&disk->image, after.bytes, after.size);
        }
    }
    free(after.bytes);
    disk_close(&before);
}

bool disk_open_copy(struct disk *disk, const char *which, struct error *error)
{
    struct disk original = {0};
    const bool ok = disk_open(&original, which, error);
    disk_copy(disk, ok ? &original : NULL);
    disk_close(&original);
    return ok;
}
