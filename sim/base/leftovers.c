#include "base/leftovers.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <uv.h>

#include "base/folder.h"
#include "base/memory.h"
#include "base/text.h"

/* Other machines and containers may share a folder, and their process ids mean nothing here. */
static const char *host_prefix(void)
{
    static char prefix[sizeof "twin64-12345678-"];
    if (*prefix == '\0') {
        char host[UV_MAXHOSTNAMESIZE] = "";
        size_t size = sizeof host;
        uv_os_gethostname(host, &size);
        struct stat namespace = {0};
        (void)stat("/proc/self/ns/pid", &namespace);
        snprintf(prefix, sizeof prefix, "twin64-%08" PRIx32 "-",
                 (uint32_t)(text_hash(host) ^ namespace.st_ino));
    }
    return prefix;
}

const char *leftovers_tag(void)
{
    static char tag[32];
    snprintf(tag, sizeof tag, "%s%d", host_prefix(), (int)uv_os_getpid());
    return tag;
}

static bool is_abandoned(const char *name)
{
    const char *const tag = strstr(name, "twin64-") != NULL ? strstr(name, host_prefix()) : NULL;
    if (tag == NULL) {
        return false;
    }
    char *rest = NULL;
    const long pid = strtol(tag + strlen(host_prefix()), &rest, 10);
    const bool is_temporary = tag == name ? *rest == '-' && strlen(rest) == strlen("-XXXXXX")
                                          : strcmp(rest, ".part") == 0;
    return is_temporary && pid > 0 && pid <= INT32_MAX && uv_kill((int)pid, 0) == UV_ESRCH;
}

/* In a shared folder, another user could plant such a name with a link to our files. */
static bool is_ours(const char *path)
{
#ifdef _WIN32
    (void)path;
    return true;
#else
    struct stat status;
    return lstat(path, &status) == 0 && status.st_uid == geteuid() && !S_ISLNK(status.st_mode);
#endif
}

void leftovers_remove(const char *folder)
{
    /* A command may write many files to one folder. */
    static char last[4096];
    DIR *const entries = strcmp(folder, last) != 0 ? opendir(folder) : NULL;
    if (entries == NULL) {
        return;
    }
    snprintf(last, sizeof last, "%s", folder);
    for (const struct dirent *entry = NULL; (entry = readdir(entries)) != NULL;) {
        if (is_abandoned(entry->d_name)) {
            char *const path = memory_printf("%s/%s", folder, entry->d_name);
            if (is_ours(path)) {
                folder_remove(path);
            }
            free(path);
        }
    }
    closedir(entries);
}

void leftovers_remove_usual(void)
{
    char system[4096] = "";
    size_t size = sizeof system;
    uv_os_tmpdir(system, &size);
    leftovers_remove(system);
    leftovers_remove(".");
}
