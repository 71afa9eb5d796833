#include "base/cleanup.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>
#ifndef _WIN32
#include <sys/wait.h>
#endif

#include <uv.h>

#include "base/folder.h"
#include "base/memory.h"

enum {
    MAX_LEFTOVERS = 320,
    ECHO_TIME = 100000000 /* nanoseconds */
};

/* A forked worker inherits the list, and must leave its parent's entries alone. */
static volatile struct leftover {
    const char *path;
    int child;
    pid_t owner;
} leftovers[MAX_LEFTOVERS];
static volatile sig_atomic_t leftover_count;
static volatile sig_atomic_t defers_interrupt;
static volatile sig_atomic_t interrupted;

#ifdef _WIN32
/* Windows runs the handler of Ctrl-C in a thread of its own, where any call may be made. */
static const int requests[] = {SIGINT, SIGTERM, SIGBREAK};
static const int faults[] = {SIGABRT, SIGSEGV, SIGFPE, SIGILL};

static void end_child(int child)
{
    uv_kill(child, SIGKILL);
}

static void remove_path(const char *path)
{
    folder_remove(path);
}
#else
static const int requests[] = {SIGINT, SIGTERM, SIGHUP};
static const int faults[] = {SIGQUIT, SIGPIPE, SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGXFSZ};

/* With its process group, if it leads one. */
static void end_child(int child)
{
    kill(-child, SIGKILL);
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
}

/* A signal handler may not allocate, and so cannot list a folder itself. */
static void remove_path(const char *path)
{
    if (unlink(path) == 0 || access(path, F_OK) != 0) {
        return;
    }
    const pid_t child = fork();
    if (child == 0) {
        execl("/bin/rm", "rm", "-rf", "--", path, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    waitpid(child, NULL, 0);
}
#endif

static void remove_leftovers(void)
{
    const pid_t self = getpid();
    for (int at = 0; at < leftover_count; ++at) {
        if (leftovers[at].owner == self && leftovers[at].child != 0) {
            end_child(leftovers[at].child);
        }
    }
    for (int at = leftover_count - 1; at >= 0; --at) {
        const char *const path = leftovers[at].path;
        if (leftovers[at].owner == self && path != NULL) {
            remove_path(path);
        }
    }
    leftover_count = 0;
}

void cleanup_die_of(int number)
{
    remove_leftovers();
    signal(number, SIG_DFL);
    raise(number);
}

void cleanup_exit(int status)
{
    remove_leftovers();
    _exit(status);
}

static void on_request(int number)
{
    /* `timeout` and some shells send one request twice: to the process, and to its group. */
    static volatile uint64_t first_request;
    if (!defers_interrupt || (interrupted && uv_hrtime() - first_request >= ECHO_TIME)) {
        cleanup_die_of(number);
    }
    first_request = interrupted ? first_request : uv_hrtime();
    interrupted = 1;
}

/* What was ignored, as under nohup, stays ignored. */
static void watch(const int *numbers, size_t count, void (*handler)(int))
{
    for (size_t at = 0; at < count; ++at) {
        if (signal(numbers[at], handler) == SIG_IGN) {
            signal(numbers[at], SIG_IGN);
        }
    }
}

void cleanup_watch_signals(void)
{
    static bool is_watching;
    if (!is_watching) {
        is_watching = true;
        atexit(remove_leftovers);
        watch(requests, COUNT_OF(requests), on_request);
        watch(faults, COUNT_OF(faults), cleanup_die_of);
    }
}

static void add(const char *path, int child)
{
    cleanup_watch_signals();
    if (leftover_count == MAX_LEFTOVERS) {
        abort();
    }
    leftovers[leftover_count] = (struct leftover){path, child, getpid()};
    ++leftover_count;
}

static void drop(const char *path, int child)
{
    for (int at = 0; at < leftover_count; ++at) {
        if (leftovers[at].path == path && leftovers[at].child == child) {
            leftovers[at].owner = 0;
        }
    }
    while (leftover_count > 0 && leftovers[leftover_count - 1].owner == 0) {
        --leftover_count;
    }
}

void cleanup_add_path(const char *path)
{
    add(path, 0);
}

void cleanup_drop_path(const char *path)
{
    drop(path, 0);
}

void cleanup_add_child(int pid)
{
    add(NULL, pid);
}

void cleanup_drop_child(int pid)
{
    drop(NULL, pid);
}

void cleanup_defer_interrupt(void)
{
    cleanup_watch_signals();
    defers_interrupt = 1;
}

bool cleanup_interrupted(void)
{
    return interrupted != 0;
}
