#include "base/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include <uv.h>

#include "base/cleanup.h"

#define MAX_ANNOUNCED 16

static struct announced {
    const char *option;
    const char *path;
    bool is_input;
} announced[MAX_ANNOUNCED];
static size_t announced_count;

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

bool file_read(const char *path, size_t limit, struct buffer *contents, struct error *error)
{
    *contents = (struct buffer){0};
    FILE *const file = file_open(path, error);
    if (file == NULL) {
        return false;
    }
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

bool file_write(const char *path, const void *bytes, size_t size, struct error *error)
{
    struct output output;
    if (!output_open(&output, path, error)) {
        return false;
    }
    fwrite(bytes, 1, size, output.file);
    return output_close(&output, true, error);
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

/* Follows a link, so that the link stays and the file that it names is replaced. */
static char *real_path(const char *path)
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
    } else if (exists && !S_ISREG(status.st_mode)) {
        *output = (struct output){fopen(path, "wb"), NULL, NULL};
    } else {
        *output = (struct output){.path = real_path(path)};
        output->temporary = memory_printf("%s.%d.part", output->path, (int)uv_os_getpid());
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
