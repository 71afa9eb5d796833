#include "base/folder.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include <uv.h>

#include "base/cleanup.h"
#include "base/file.h"
#include "base/leftovers.h"

bool folder_exists(const char *path)
{
    uv_fs_t request;
    const bool is_folder =
        uv_fs_stat(NULL, &request, path, NULL) == 0 && S_ISDIR(request.statbuf.st_mode);
    uv_fs_req_cleanup(&request);
    return is_folder;
}

bool folder_make(const char *path, struct error *error)
{
    char *const part = memory_printf("%s/", path);
    int result = 0;
    for (char *slash = part; (slash = strpbrk(slash + 1, FOLDER_SEPARATORS)) != NULL;
         *slash = '/') {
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
    char *const pattern = memory_printf("%s/%s-XXXXXX", system, leftovers_tag());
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

void folder_remove(const char *path)
{
    uv_fs_t request;
    const bool is_gone = uv_fs_unlink(NULL, &request, path, NULL) == 0;
    uv_fs_req_cleanup(&request);
    if (is_gone) {
        return;
    }
    char **const names = folder_list(path);
    for (char **name = names; *name != NULL; ++name) {
        char *const inner = memory_printf("%s/%s", path, *name);
        folder_remove(inner);
        free(inner);
    }
    folder_free_list(names);
    uv_fs_rmdir(NULL, &request, path, NULL);
    uv_fs_req_cleanup(&request);
}

void scratch_close(char *path)
{
    if (path != NULL) {
        folder_remove(path);
        cleanup_drop_path(path);
        free(path);
    }
}
