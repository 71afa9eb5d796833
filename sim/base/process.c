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

/* A shell that kills a process group when its input, a pipe from twin64, is closed. */
struct watchdog {
    struct process process;
    uv_pipe_t input;
};

static _Thread_local bool is_starting_watchdog;

#ifdef __linux__
/* For a twin64 that is killed outright. On Windows, libuv's job object does the same. */
static void die_with_parent(void)
{
    if (!is_starting_watchdog) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    }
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

static void kill_if_running(struct process *process)
{
    if (!process->has_ended) {
        uv_process_kill(&process->handle, SIGKILL);
    }
}

static void on_end(uv_process_t *handle, int64_t exit_status, int signal)
{
    struct process *const process = (struct process *)handle;
    process->has_ended = true;
    process->exit_status = exit_status;
    process->signal = signal;
    if (process->watchdog != NULL) {
        uv_kill(-handle->pid, SIGKILL);
        kill_if_running(&process->watchdog->process);
    }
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

#ifdef _WIN32
#define OWN_GROUP 0
#else
#define OWN_GROUP UV_PROCESS_DETACHED
#endif

/* The kernel closes the pipe however twin64 ends, so this works where no handler can run. */
static bool start_watchdog(struct process *process, struct error *error)
{
    struct watchdog *const watchdog = memory_new(1, sizeof *watchdog);
    char *const command = memory_printf("read line; kill -s KILL -- -%d", process->handle.pid);
    char *words[] = {"/bin/sh", "-c", command, NULL};
    uv_pipe_init(process->handle.loop, &watchdog->input, false);
    uv_stdio_container_t input = {UV_CREATE_PIPE | UV_READABLE_PIPE,
                                  {.stream = (uv_stream_t *)&watchdog->input}};
    is_starting_watchdog = true;
    const int result = uv_spawn(process->handle.loop, &watchdog->process.handle,
                                &(uv_process_options_t){.exit_cb = on_end,
                                                        .file = words[0],
                                                        .args = words,
                                                        .flags = OWN_GROUP,
                                                        .stdio_count = 1,
                                                        .stdio = &input});
    is_starting_watchdog = false;
    free(command);
    process->watchdog = watchdog;
    if (result != 0) {
        watchdog->process.has_ended = true;
        return FAIL(error, STATUS_NO_TOOL, "cannot run %s: %s", words[0], uv_strerror(result));
    }
    cleanup_add_child(watchdog->process.handle.pid);
    return true;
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
    const unsigned flags = log != NULL ? OWN_GROUP : 0;
    tie_children();
    const int result = uv_spawn(loop, &process->handle,
                                &(uv_process_options_t){.exit_cb = on_end,
                                                        .file = words[0],
                                                        .args = (char **)words,
                                                        .env = environment,
                                                        .flags = flags,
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
    if (flags != 0 && !start_watchdog(process, error)) {
        process_close(process);
        return false;
    }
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

/* Adds the last lines of a log to `said`, unless it has the very last already. */
static void add_tail(struct buffer *said, const char *path)
{
    struct buffer log = {0};
    struct error unread;
    if (path != NULL && file_read(path, LOG_LIMIT, &log, &unread)) {
        char *const last = (char *)log.bytes + (log.size > LOG_TAIL ? log.size - LOG_TAIL : 0);
        const char *const tail = text_trim(log.size > LOG_TAIL ? last + strcspn(last, "\n") : last);
        const char *const last_line = strrchr(tail, '\n');
        if (*tail != '\0' && (said->size == 0 ||
                              strstr((char *)said->bytes, last_line ? last_line : tail) == NULL)) {
            buffer_print(said, "\n%s", tail);
        }
    }
    free(log.bytes);
}

void process_explain_end(const struct process *process, const char *name, struct error *error)
{
    struct buffer said = {0};
    add_tail(&said, process->log_path);
    add_tail(&said, process->own_log_path);
    error_set(error, STATUS_NO_TOOL, "%s ended with %s %d%s%s", name,
              process->signal != 0 ? "signal" : "status",
              process->signal != 0 ? process->signal : (int)process->exit_status,
              said.size > 0 ? ", having printed:" : "", said.size > 0 ? (char *)said.bytes : "");
    free(said.bytes);
}

static void end_and_wait(struct process *process)
{
    kill_if_running(process);
    while (!process->has_ended) {
        uv_run(process->handle.loop, UV_RUN_ONCE);
    }
    loop_close_handle(&process->handle);
}

void process_close(struct process *process)
{
    if (!process->is_open) {
        return;
    }
    end_and_wait(process);
    if (process->watchdog != NULL) {
        end_and_wait(&process->watchdog->process);
        loop_close_handle(&process->watchdog->input);
    }
    free(process->watchdog);
    free(process->own_log_path);
    free(process->log_path);
    process->watchdog = NULL;
    process->own_log_path = process->log_path = NULL;
    process->is_open = false;
}

bool process_await_end(const struct process *process, uint64_t milliseconds)
{
    uv_loop_t *const loop = process->handle.loop;
    uv_update_time(loop);
    const uint64_t deadline = uv_now(loop) + milliseconds;
    while (!process->has_ended && uv_now(loop) < deadline) {
        loop_wait(loop, deadline - uv_now(loop));
    }
    return process->has_ended;
}

static bool await_success(const struct process *process, const char *name, struct error *error)
{
    if (!process_await_end(process, OUTPUT_TIMEOUT)) {
        return FAIL(error, STATUS_NO_TOOL, "%s has not ended after %d seconds", name,
                    OUTPUT_TIMEOUT / 1000);
    }
    if (process->exit_status != 0 || process->signal != 0) {
        process_explain_end(process, name, error);
        return false;
    }
    return true;
}

char *process_output(const char *const *words, struct error *error)
{
    char *const folder = scratch_open(error);
    if (folder == NULL) {
        return NULL;
    }
    char *const log_path = memory_printf("%s/output", folder);
    uv_loop_t loop;
    uv_loop_init(&loop);
    struct process process;
    struct buffer output = {0};
    if (process_start(&process, &loop, words, NULL, log_path, error)) {
        if (await_success(&process, path_name(words[0]), error)) {
            file_read(log_path, LOG_LIMIT, &output, error);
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

static void on_written(uv_write_t *write, int status)
{
    (void)status;
    free(write->data);
    free(write);
}

void loop_write(uv_stream_t *stream, struct buffer *bytes)
{
    const uv_buf_t all = uv_buf_init((char *)bytes->bytes, (unsigned)bytes->size);
    uv_write_t *const write = memory_new(1, sizeof *write);
    write->data = bytes->bytes;
    *bytes = (struct buffer){0};
#ifdef SIGPIPE
    void (*const handler)(int) = signal(SIGPIPE, SIG_IGN);
#endif
    if (uv_write(write, stream, &all, 1, on_written) != 0) {
        on_written(write, 0);
    }
#ifdef SIGPIPE
    signal(SIGPIPE, handler);
#endif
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
