#include "base/folder.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <uv.h>

#include "base/cleanup.h"
#include "base/file.h"

bool folder_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool folder_make(const char *path, struct error *error)
{
    char *const part = memory_printf("%s/", path);
    int result = 0;
    for (char *slash = part; (slash = strchr(slash + 1, '/')) != NULL; *slash = '/') {
        *slash = '\0';
        uv_fs_t request;
        result = uv_fs_mkdir(NULL, &request, part, 0777, NULL);
        uv_fs_req_cleanup(&request);
    }
    free(part);
    return folder_exists(path) || FAIL(error, STATUS_BAD_INPUT, "cannot make the folder %s: %s",
                                       path, uv_strerror(result));
}

char **folder_list(const char *path)
{
    uv_fs_t request;
    const int found = uv_fs_scandir(NULL, &request, path, 0, NULL);
    char **const names = memory_new(found > 0 ? (size_t)found + 1 : 1, sizeof *names);
    uv_dirent_t entry;
    for (size_t count = 0; found > 0 && uv_fs_scandir_next(&request, &entry) == 0; ++count) {
        names[count] = memory_printf("%s", entry.name);
    }
    uv_fs_req_cleanup(&request);
    return names;
}

void folder_free_list(char **names)
{
    for (char **name = names; *name != NULL; ++name) {
        free(*name);
    }
    free((void *)names);
}

char *scratch_open(struct error *error)
{
    char system[4096] = "";
    size_t size = sizeof system;
    uv_os_tmpdir(system, &size);
    char *const pattern = memory_printf("%s/twin64-XXXXXX", system);
    uv_fs_t request;
    const int result = uv_fs_mkdtemp(NULL, &request, pattern, NULL);
    char *const path = result == 0 ? memory_printf("%s", request.path) : NULL;
    if (path != NULL) {
        cleanup_add_path(path);
    } else {
        error_set(error, STATUS_NO_TOOL, "cannot make a temporary folder in %s: %s", system,
                  uv_strerror(result));
    }
    uv_fs_req_cleanup(&request);
    free(pattern);
    return path;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)place;
    (void)(kind == FTW_DP ? rmdir(path) : unlink(path));
    return 0;
}

void scratch_close(char *path)
{
    if (path != NULL) {
        nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
        cleanup_drop_path(path);
        free(path);
    }
}
