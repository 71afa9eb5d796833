#include "formats/disk/disk.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/folder.h"

enum {
    D64_SIZE_WITH_ERRORS = D64_SIZE + D64_SIZE / 256,
    /* More than the port reads of a file, so that a long one still shows as too long. */
    KEPT_SIZE = 2 * DRIVE_MAX_SIZE
};

/* storage.c's names. Nothing else on a disk can be reached by a game, so nothing else is read. */
static bool is_save(const char *name)
{
    const size_t length = strlen(name);
    return length > 2 && length < D64_NAME_SIZE &&
           (strcasecmp(name + length - 2, ".A") == 0 || strcasecmp(name + length - 2, ".B") == 0);
}

static struct disk_file *find(const struct disk *disk, const char *name)
{
    for (size_t at = 0; at < disk->count; ++at) {
        if (strcasecmp(disk->files[at].name, name) == 0) {
            return &disk->files[at];
        }
    }
    return NULL;
}

static void store_file(struct disk *disk, const char *name, const uint8_t *bytes, size_t size)
{
    struct disk_file *file = find(disk, name);
    if (file == NULL) {
        disk->files = memory_grow(disk->files, &disk->capacity, disk->count + 1, sizeof *file);
        file = &disk->files[disk->count++];
        *file = (struct disk_file){0};
        snprintf(file->name, sizeof file->name, "%s", name);
    }
    file->contents.size = 0;
    buffer_append(&file->contents, bytes, size < KEPT_SIZE ? size : KEPT_SIZE);
}

static void clear_files(struct disk *disk)
{
    for (; disk->count > 0; --disk->count) {
        free(disk->files[disk->count - 1].contents.bytes);
    }
}

/* A blank one if the file is not there yet. */
static bool read_image(const char *path, struct buffer *image, struct error *error)
{
    if (!file_exists(path)) {
        *image = (struct buffer){memory_new(D64_SIZE, 1), D64_SIZE, D64_SIZE};
        d64_format(image->bytes, "saves");
        return true;
    }
    return file_read(path, D64_SIZE_WITH_ERRORS, image, error) &&
           (image->size == D64_SIZE || image->size == D64_SIZE_WITH_ERRORS ||
            FAIL(error, STATUS_BAD_INPUT, "%s has %zu bytes, and a D64 of 35 tracks has %d", path,
                 image->size, D64_SIZE));
}

static void each_save(struct disk *disk, const uint8_t *image,
                      void (*take)(struct disk *, const char *, const uint8_t *, size_t))
{
    char name[D64_NAME_SIZE];
    for (size_t n = 0; d64_name(image, n, name); ++n) {
        struct buffer contents = {0};
        if (is_save(name) && d64_read(image, name, &contents)) {
            take(disk, name, contents.bytes, contents.size);
        }
        free(contents.bytes);
    }
}

static bool read_folder(struct disk *disk, struct error *error)
{
    char **const names = folder_list(disk->path);
    bool ok = true;
    for (char **name = names; ok && *name != NULL; ++name) {
        if (is_save(*name)) {
            char *const path = memory_printf("%s/%s", disk->path, *name);
            struct buffer contents;
            ok = file_read(path, D64_SIZE, &contents, error);
            if (ok) {
                store_file(disk, *name, contents.bytes, contents.size);
            }
            free(contents.bytes);
            free(path);
        }
    }
    folder_free_list(names);
    return ok;
}

/* Read again each time, since another twin64 may have saved there meanwhile. */
static bool read_backing(struct disk *disk, struct error *error)
{
    clear_files(disk);
    if (!disk->is_image) {
        return read_folder(disk, error);
    }
    struct buffer image;
    const bool ok = read_image(disk->path, &image, error);
    if (ok) {
        each_save(disk, image.bytes, store_file);
    }
    free(image.bytes);
    return ok;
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

void disk_close(struct disk *disk)
{
    clear_files(disk);
    free(disk->files);
    free(disk->path);
    *disk = (struct disk){0};
}

void disk_copy(struct disk *copy, const struct disk *from)
{
    *copy = (struct disk){.condition = from != NULL ? from->condition : DISK_READY};
    for (size_t at = 0; from != NULL && at < from->count; ++at) {
        const struct disk_file *const file = &from->files[at];
        store_file(copy, file->name, file->contents.bytes, file->contents.size);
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
    const struct disk_file *const file = find(disk, name);
    *contents = file != NULL ? &file->contents : NULL;
    return file != NULL ? answer(reply, DRIVE_OK, "00, OK")
                        : answer(reply, DRIVE_NO_FILE, "62,FILE NOT FOUND");
}

/* In lower case, which is how VICE shows a folder's files to a C64 as capitals. */
static bool write_to_folder(const struct disk *disk, const char *name, const uint8_t *bytes,
                            size_t size, struct error *error)
{
    const struct disk_file *const old = find(disk, name);
    char *const path = memory_printf("%s/%s", disk->path, old != NULL ? old->name : name);
    for (char *letter = path + strlen(disk->path) + 1; old == NULL && *letter != '\0'; ++letter) {
        *letter = (char)(*letter == '/' || *letter == '\\' ? '-' : tolower((unsigned char)*letter));
    }
    const bool ok = folder_make(disk->path, error) && file_write(path, bytes, size, error);
    free(path);
    return ok;
}

static bool write_to_image(const struct disk *disk, const char *name, const uint8_t *bytes,
                           size_t size, struct error *error)
{
    struct buffer image;
    const bool ok = read_image(disk->path, &image, error) &&
                    d64_add(image.bytes, name, bytes, size, error) &&
                    file_write(disk->path, image.bytes, image.size, error);
    free(image.bytes);
    return ok;
}

enum drive_outcome disk_write(struct disk *disk, const char *name, const uint8_t *bytes,
                              size_t size, char reply[DRIVE_REPLY_SIZE])
{
    struct error error;
    if (disk->condition != DISK_READY) {
        return answer_unready(disk, reply);
    }
    if (disk->path != NULL &&
        !(disk->is_image ? write_to_image : write_to_folder)(disk, name, bytes, size, &error)) {
        return answer_io_error(disk, &error, reply, "25,WRITE ERROR");
    }
    store_file(disk, name, bytes, size);
    return answer(reply, DRIVE_OK, "00, OK");
}

bool disk_to_image(const struct disk *disk, uint8_t image[D64_SIZE], struct error *error)
{
    d64_format(image, "saves");
    for (size_t at = 0; at < disk->count; ++at) {
        const struct disk_file *const file = &disk->files[at];
        if (!d64_add(image, file->name, file->contents.bytes, file->contents.size, error)) {
            return false;
        }
    }
    return true;
}

static void write_if_changed(struct disk *disk, const char *name, const uint8_t *bytes, size_t size)
{
    const struct disk_file *const old = find(disk, name);
    if (old == NULL || old->contents.size != size ||
        (size > 0 && memcmp(old->contents.bytes, bytes, size) != 0)) {
        char reply[DRIVE_REPLY_SIZE];
        disk_write(disk, name, bytes, size, reply);
    }
}

void disk_take_changes(struct disk *disk, const uint8_t image[D64_SIZE])
{
    each_save(disk, image, write_if_changed);
}
