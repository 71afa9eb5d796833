#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include <uv.h>

#include "base/cleanup.h"
#include "base/leftovers.h"

#define MAX_ANNOUNCED 16
#define MAX_BACKUP_SIZE (1 << 30)

static struct announced {
    const char *option;
    const char *path;
    bool is_input;
} announced[MAX_ANNOUNCED];
static size_t announced_count;

void file_reserve_standard_streams(void)
{
#ifndef _WIN32
    for (int number = STDIN_FILENO; number <= STDERR_FILENO; ++number) {
        if (fcntl(number, F_GETFD) < 0) {
            (void)open("/dev/null", number == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
#endif
}

void file_announce_output(const char *option, const char *path)
{
    if (announced_count < MAX_ANNOUNCED) {
        announced[announced_count++] = (struct announced){option, path, false};
    }
}

/* Fails if the file is one that the command both reads and was to write. */
static bool check_not_input(const char *path, bool is_read, struct error *error)
{
    for (struct announced *output = announced; output < announced + announced_count; ++output) {
        if ((is_read || output->is_input) && file_is_same(path, output->path)) {
            output->is_input = true;
            return FAIL(error, STATUS_BAD_INPUT,
                        "--%s would overwrite %s, which this command reads", output->option,
                        output->path);
        }
    }
    return true;
}

bool file_may_read(const char *path, struct error *error)
{
    return check_not_input(path, true, error);
}

bool file_has_read_output(void)
{
    bool has_read = false;
    for (size_t at = 0; at < announced_count; ++at) {
        has_read |= announced[at].is_input;
    }
    return has_read;
}

FILE *file_open(const char *path, struct error *error)
{
    static bool has_read_stdin;
    if (strcmp(path, "-") == 0 && has_read_stdin) {
        error_set(error, STATUS_BAD_INPUT, "standard input can be read only once: name a file");
        return NULL;
    }
    has_read_stdin |= strcmp(path, "-") == 0;
    if (!file_may_read(path, error)) {
        return NULL;
    }
    FILE *const file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (file == NULL) {
        error_set(error, STATUS_BAD_INPUT, "%s: %s", path, strerror(errno));
    }
    return file;
}

void file_close(FILE *file)
{
    if (file != stdin) {
        fclose(file);
    }
}

/* Closes the file. */
static bool read_all(FILE *file, const char *path, size_t limit, struct buffer *contents,
                     struct error *error)
{
    uint8_t block[16384];
    size_t size = 0;
    while (contents->size <= limit && (size = fread(block, 1, sizeof block, file)) > 0) {
        buffer_append(contents, block, size);
    }
    bool ok = true;
    if (ferror(file)) {
        ok = FAIL(error, STATUS_BAD_INPUT, "%s: %s", path, strerror(errno));
    } else if (contents->size > limit) {
        ok = FAIL(error, STATUS_BAD_INPUT, "%s: larger than the limit of %zu bytes", path, limit);
    }
    file_close(file);
    if (!ok) {
        free(contents->bytes);
        *contents = (struct buffer){0};
        return false;
    }
    buffer_append(contents, "", 1);
    --contents->size;
    return true;
}

bool file_read(const char *path, size_t limit, struct buffer *contents, struct error *error)
{
    *contents = (struct buffer){0};
    FILE *const file = file_open(path, error);
    return file != NULL && read_all(file, path, limit, contents, error);
}

bool file_write(const char *path, const void *bytes, size_t size, struct error *error)
{
    struct output output;
    if (!output_open(&output, path, error)) {
        return false;
    }
    fwrite(bytes, 1, size, output.file);
    return output_close(&output, true, error);
}

bool file_copy(const char *from, const char *to, struct error *error)
{
    uv_fs_t request;
    const int result = uv_fs_copyfile(NULL, &request, from, to, 0, NULL);
    uv_fs_req_cleanup(&request);
    return result == 0 ||
           FAIL(error, STATUS_BAD_INPUT, "cannot copy %s to %s: %s", from, to, uv_strerror(result));
}

bool file_can_write(const char *path, struct error *error)
{
    struct output trial;
    const bool ok = output_open(&trial, path, error);
    output_close(&trial, false, error);
    return ok;
}

static bool look_up(const char *path, uv_stat_t *status)
{
    uv_fs_t request;
    const bool exists = uv_fs_stat(NULL, &request, path, NULL) == 0;
    *status = request.statbuf;
    uv_fs_req_cleanup(&request);
    return exists;
}

bool file_exists(const char *path)
{
    return look_up(path, &(uv_stat_t){0});
}

bool file_is_regular(const char *path)
{
    uv_stat_t status;
    return look_up(path, &status) && S_ISREG(status.st_mode);
}

bool file_has_contents(const char *path)
{
    uv_stat_t status;
    return look_up(path, &status) && S_ISREG(status.st_mode) && status.st_size > 0;
}

bool file_is_read_only(const char *path)
{
    uv_stat_t status;
    return look_up(path, &status) && S_ISREG(status.st_mode) &&
           ((status.st_mode & 0222) == 0 || access(path, W_OK) != 0);
}

uint64_t file_stamp(const char *path)
{
    uv_stat_t status;
    if (!look_up(path, &status)) {
        return 0;
    }
    return (uint64_t)status.st_mtim.tv_sec * 1000000000 + (uint64_t)status.st_mtim.tv_nsec +
           (status.st_size << 32) + status.st_ino;
}

/* In one step, since another process may want the same name. Returns libuv's error, or 0. */
static int create_new(const char *path)
{
    uv_fs_t request;
    const int file =
        uv_fs_open(NULL, &request, path, UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL, 0666, NULL);
    uv_fs_req_cleanup(&request);
    if (file >= 0) {
        uv_fs_close(NULL, &request, file, NULL);
        uv_fs_req_cleanup(&request);
    }
    return file < 0 ? file : 0;
}

static bool holds(const char *path, const struct buffer *contents)
{
    struct buffer found = {0};
    struct error ignored;
    const bool is_same = contents != NULL && file_is_regular(path) && !file_is_read_only(path) &&
                         file_read(path, contents->size, &found, &ignored) &&
                         buffer_equals(&found, contents);
    free(found.bytes);
    return is_same;
}

char *file_reserve(const char *stem, const char *extension, const struct buffer *contents,
                   struct error *error)
{
    char *path = memory_printf("%s%s", stem, extension);
    int result = 0;
    for (unsigned copy = 2; (result = create_new(path)) == UV_EEXIST && !holds(path, contents);
         ++copy) {
        free(path);
        path = memory_printf("%s-%u%s", stem, copy, extension);
    }
    if (result != 0 && result != UV_EEXIST) {
        error_set(error, STATUS_BAD_INPUT, "cannot write %s: %s", path, uv_strerror(result));
        free(path);
        return NULL;
    }
    return path;
}

char *file_back_up(const char *path, struct error *error)
{
    struct buffer old = {0};
    FILE *const file = fopen(path, "rb");
    if (file == NULL) {
        error_set(error, STATUS_BAD_INPUT, "%s: %s", path, strerror(errno));
    }
    if (file == NULL || !read_all(file, path, MAX_BACKUP_SIZE, &old, error)) {
        return NULL;
    }
    char *const bare = path_with_extension(path, "");
    char *const stem = memory_printf("%s-old", bare);
    char *copy = file_reserve(stem, path + strlen(bare), &old, error);
    if (copy != NULL && !file_write(copy, old.bytes, old.size, error)) {
        free(copy);
        copy = NULL;
    }
    free(stem);
    free(bare);
    free(old.bytes);
    return copy;
}

bool file_is_same(const char *path, const char *other)
{
    uv_stat_t one;
    uv_stat_t two;
    return look_up(path, &one) && look_up(other, &two) && S_ISREG(one.st_mode) &&
           one.st_dev == two.st_dev && one.st_ino == two.st_ino;
}

const char *path_name(const char *path)
{
    for (const char *slash = NULL; (slash = strpbrk(path, FOLDER_SEPARATORS)) != NULL;) {
        path = slash + 1;
    }
    return path;
}

char *path_folder(const char *path)
{
    const int length = (int)(path_name(path) - path);
    return length == 0 ? memory_printf(".")
                       : memory_printf("%.*s", length > 1 ? length - 1 : 1, path);
}

char *path_with_extension(const char *path, const char *extension)
{
    const char *const dot = strrchr(path_name(path), '.');
    const size_t length = dot != NULL ? (size_t)(dot - path) : strlen(path);
    return memory_printf("%.*s%s", (int)length, path, extension);
}

bool path_has_extension(const char *path, const char *extension)
{
    const char *const dot = strrchr(path_name(path), '.');
    return dot != NULL && strcasecmp(dot, extension) == 0;
}

char *path_beside_program(const char *name)
{
    char program[4096] = "";
    size_t size = sizeof program;
    uv_exepath(program, &size);
    for (char *slash = program; (slash = strpbrk(slash, FOLDER_SEPARATORS)) != NULL; ++slash) {
        *slash = '/';
    }
    return memory_printf("%.*s%s", (int)(path_name(program) - program), program, name);
}

char *path_real(const char *path)
{
    uv_fs_t request;
    const bool found = uv_fs_realpath(NULL, &request, path, NULL) == 0;
    char *const real = memory_printf("%s", found ? (const char *)request.ptr : path);
    uv_fs_req_cleanup(&request);
    return real;
}

bool output_open(struct output *output, const char *path, struct error *error)
{
    uv_stat_t status;
    const bool exists = look_up(path, &status);
    if (strcmp(path, "-") == 0) {
        *output = (struct output){stdout, memory_printf("standard output"), NULL};
    } else if (file_is_read_only(path)) {
        *output = (struct output){0};
        return FAIL(error, STATUS_BAD_INPUT, "cannot write %s: it is read-only", path);
    } else if (exists && !S_ISREG(status.st_mode)) {
        *output = (struct output){fopen(path, "wb"), NULL, NULL};
    } else {
        /* A link stays, and the file that it names is replaced. */
        *output = (struct output){.path = path_real(path)};
        char *const folder = path_folder(output->path);
        leftovers_remove(folder);
        free(folder);
        output->temporary = memory_printf("%s.%s.part", output->path, leftovers_tag());
        cleanup_add_path(output->temporary);
        output->file = fopen(output->temporary, "wb");
        if (exists && output->file != NULL) {
            chmod(output->temporary, (mode_t)(status.st_mode & 0777));
        }
    }
    if (output->file == NULL) {
        error_set(error, STATUS_BAD_INPUT, "cannot write %s: %s", path, strerror(errno));
        output_close(output, false, error);
        return false;
    }
    if (output->path == NULL) {
        output->path = memory_printf("%s", path);
    }
    return true;
}

bool output_close(struct output *output, bool keep, struct error *error)
{
    keep = keep && (output->temporary == NULL || check_not_input(output->path, false, error));
    bool written = output->file != NULL && fflush(output->file) == 0 && !ferror(output->file);
    if (output->file != NULL && output->file != stdout) {
        written = fclose(output->file) == 0 && written;
    }
    const char *cause = strerror(errno);
    if (keep && written && output->temporary != NULL) {
        uv_fs_t request;
        const int result = uv_fs_rename(NULL, &request, output->temporary, output->path, NULL);
        uv_fs_req_cleanup(&request);
        written = result == 0;
        cause = written ? cause : uv_strerror(result);
    }
    if (keep && !written) {
        error_set(error, STATUS_BAD_INPUT, "cannot write %s: %s", output->path, cause);
    }
    if (output->temporary != NULL) {
        remove(output->temporary);
        cleanup_drop_path(output->temporary);
    }
    free(output->temporary);
    free(output->path);
    *output = (struct output){0};
    return keep && written;
}
