#include "base/cleanup.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include <uv.h>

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

static void remove_leftovers(void)
{
    const pid_t self = getpid();
    for (int at = 0; at < leftover_count; ++at) {
        if (leftovers[at].owner == self && leftovers[at].child != 0) {
            kill(leftovers[at].child, SIGKILL);
            waitpid(leftovers[at].child, NULL, 0);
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

static void on_signal(int number)
{
    const bool is_request = number == SIGINT || number == SIGTERM || number == SIGHUP;
    /* `timeout` and some shells send one request twice: to the process, and to its group. */
    static volatile uint64_t first_request;
    if (is_request && defers_interrupt &&
        (!interrupted || uv_hrtime() - first_request < ECHO_TIME)) {
        first_request = interrupted ? first_request : uv_hrtime();
        interrupted = 1;
        return;
    }
    cleanup_die_of(number);
}

void cleanup_watch_signals(void)
{
    static const int fatal[] = {SIGINT,  SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGABRT,
                                SIGSEGV, SIGBUS,  SIGFPE, SIGILL,  SIGXFSZ};
    static bool installed;
    if (installed) {
        return;
    }
    installed = true;
    atexit(remove_leftovers);
    for (size_t at = 0; at < COUNT_OF(fatal); ++at) {
        /* What was ignored, as under nohup, stays ignored. */
        if (signal(fatal[at], on_signal) == SIG_IGN) {
            signal(fatal[at], SIG_IGN);
        }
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
