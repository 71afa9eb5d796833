#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef __linux__
#include <pthread.h>
#include <sys/prctl.h>
#endif

#include "base/cleanup.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/lines.h"

enum {
    LOG_LIMIT = 16 << 20,
    LOG_TAIL = 400,
    OUTPUT_TIMEOUT = 10000 /* milliseconds */
};

static char *if_executable(char *path)
{
    uv_fs_t request;
    const bool may_run = uv_fs_access(NULL, &request, path, X_OK, NULL) == 0;
    uv_fs_req_cleanup(&request);
    if (may_run && !folder_exists(path)) {
        return path;
    }
    free(path);
    return NULL;
}

char *process_find(const char *name)
{
    if (path_name(name) != name) {
        return if_executable(memory_printf("%s", name));
    }
    char *found = NULL;
    for (const char *rest = getenv("PATH"); found == NULL && rest != NULL && *rest != '\0';) {
        const size_t length = strcspn(rest, PATH_SEPARATOR);
        found = if_executable(memory_printf("%.*s/%s" PROGRAM_EXTENSION, (int)length, rest, name));
        rest += length + (rest[length] != '\0');
    }
    return found;
}

#ifdef __linux__
/* For a twin64 that is killed outright. On Windows, libuv's job object does the same. */
static void die_with_parent(void)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static void tie_children(void)
{
    static bool is_tied;
    if (!is_tied) {
        is_tied = pthread_atfork(NULL, NULL, die_with_parent) == 0;
    }
}
#else
static void tie_children(void)
{
}
#endif

static void on_end(uv_process_t *handle, int64_t exit_status, int signal)
{
    struct process *const process = (struct process *)handle;
    process->has_ended = true;
    process->exit_status = exit_status;
    process->signal = signal;
    cleanup_drop_child(handle->pid);
}

/* The settings, and then all of twin64's own that they do not replace. */
static char **make_environment(const char *const *settings)
{
    uv_env_item_t *items = NULL;
    int item_count = 0;
    uv_os_environ(&items, &item_count);
    size_t count = 0;
    while (settings != NULL && settings[count] != NULL) {
        ++count;
    }
    const size_t setting_count = count;
    char **const all = memory_new(count + (size_t)item_count + 1, sizeof *all);
    for (size_t at = 0; at < setting_count; ++at) {
        all[at] = memory_printf("%s", settings[at]);
    }
    for (int item = 0; item < item_count; ++item) {
        const size_t length = strlen(items[item].name);
        bool is_replaced = false;
        for (size_t at = 0; at < setting_count; ++at) {
            is_replaced |=
                strncmp(all[at], items[item].name, length) == 0 && all[at][length] == '=';
        }
        if (!is_replaced) {
            all[count++] = memory_printf("%s=%s", items[item].name, items[item].value);
        }
    }
    uv_os_free_environ(items, item_count);
    return all;
}

static bool start(struct process *process, uv_loop_t *loop, const char *const *words,
                  const char *const *settings, const char *log_path, uv_pipe_t *channel,
                  struct error *error)
{
    *process = (struct process){.is_open = true};
    uv_stdio_container_t streams[] = {
        [PROCESS_CHANNEL] = {UV_CREATE_PIPE | UV_READABLE_PIPE | UV_WRITABLE_PIPE,
                             {.stream = (uv_stream_t *)channel}}};
    FILE *const log = log_path != NULL ? fopen(log_path, "wb") : NULL;
    for (int at = 0; at < 3; ++at) {
        streams[at] = (uv_stdio_container_t){log != NULL && at == 0 ? UV_IGNORE : UV_INHERIT_FD,
                                             {.fd = log != NULL ? fileno(log) : at}};
    }
    char **const environment = make_environment(settings);
    tie_children();
    const int result = uv_spawn(loop, &process->handle,
                                &(uv_process_options_t){.exit_cb = on_end,
                                                        .file = words[0],
                                                        .args = (char **)words,
                                                        .env = environment,
                                                        .stdio_count = 3 + (channel != NULL),
                                                        .stdio = streams});
    folder_free_list(environment);
    if (log != NULL) {
        process->log_path = memory_printf("%s", log_path);
        fclose(log);
    }
    if (result != 0) {
        process->has_ended = true;
        process_close(process);
        return FAIL(error, STATUS_NO_TOOL, "cannot run %s: %s", words[0], uv_strerror(result));
    }
    cleanup_add_child(process->handle.pid);
    return true;
}

bool process_start(struct process *process, uv_loop_t *loop, const char *const *words,
                   const char *const *settings, const char *log_path, struct error *error)
{
    return start(process, loop, words, settings, log_path, NULL, error);
}

bool process_start_with_channel(struct process *process, uv_pipe_t *channel,
                                const char *const *words, struct error *error)
{
    return start(process, channel->loop, words, NULL, NULL, channel, error);
}

bool process_become(const char *const *words, struct error *error)
{
#ifdef _WIN32
    /* Windows cannot replace a process, so this one waits, and leaves Ctrl-C to the other. */
    struct process process;
    if (!process_start(&process, uv_default_loop(), words, NULL, NULL, error)) {
        return false;
    }
    signal(SIGINT, SIG_IGN);
    uv_run(uv_default_loop(), UV_RUN_DEFAULT);
    exit((int)process.exit_status);
#else
    execv(words[0], (char **)words);
    return FAIL(error, STATUS_NO_TOOL, "cannot run %s: %s", words[0], strerror(errno));
#endif
}

void process_explain_end(const struct process *process, const char *name, struct error *error)
{
    struct buffer log = {0};
    const char *tail = "";
    if (process->log_path != NULL && file_read(process->log_path, LOG_LIMIT, &log, error)) {
        char *const last = (char *)log.bytes + (log.size > LOG_TAIL ? log.size - LOG_TAIL : 0);
        tail = text_trim(log.size > LOG_TAIL ? last + strcspn(last, "\n") : last);
    }
    error_set(error, STATUS_NO_TOOL, "%s ended with %s %d%s%s", name,
              process->signal != 0 ? "signal" : "status",
              process->signal != 0 ? process->signal : (int)process->exit_status,
              *tail != '\0' ? ", having printed:\n" : "", tail + strspn(tail, "\n"));
    free(log.bytes);
}

void process_close(struct process *process)
{
    if (!process->is_open) {
        return;
    }
    if (!process->has_ended) {
        uv_process_kill(&process->handle, SIGKILL);
    }
    while (!process->has_ended) {
        uv_run(process->handle.loop, UV_RUN_ONCE);
    }
    loop_close_handle(&process->handle);
    free(process->log_path);
    process->log_path = NULL;
    process->is_open = false;
}

char *process_output(const char *const *words)
{
    struct error error;
    char *const folder = scratch_open(&error);
    if (folder == NULL) {
        return NULL;
    }
    char *const log_path = memory_printf("%s/output", folder);
    uv_loop_t loop;
    uv_loop_init(&loop);
    struct process process;
    struct buffer output = {0};
    if (process_start(&process, &loop, words, NULL, log_path, &error)) {
        loop_wait(&loop, OUTPUT_TIMEOUT);
        if (process.has_ended && process.exit_status == 0 && process.signal == 0) {
            file_read(log_path, LOG_LIMIT, &output, &error);
        }
        process_close(&process);
    }
    uv_loop_close(&loop);
    free(log_path);
    scratch_close(folder);
    return (char *)output.bytes;
}

static void on_timeout(uv_timer_t *timer)
{
    uv_stop(timer->loop);
}

void loop_wait(uv_loop_t *loop, uint64_t milliseconds)
{
    uv_timer_t timer;
    uv_timer_init(loop, &timer);
    uv_update_time(loop);
    uv_timer_start(&timer, on_timeout, milliseconds, 0);
    uv_run(loop, UV_RUN_ONCE);
    loop_close_handle(&timer);
}

static void on_close(uv_handle_t *handle)
{
    *(bool *)handle->data = true;
}

void loop_close_handle(void *handle)
{
    uv_handle_t *const closing = handle;
    bool is_closed = false;
    closing->data = &is_closed;
    uv_close(closing, on_close);
    while (!is_closed) {
        uv_run(closing->loop, UV_RUN_NOWAIT);
    }
    closing->data = NULL;
}
