#include "view/guard.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include <uv.h>

#include "base/cleanup.h"
#include "base/memory.h"

enum {
    LOOK_INTERVAL = 200, /* milliseconds */
    IDLE_TIME = 2        /* of them: more than the watch itself uses */
};

atomic_uint guard_allowance;

static void (*speak)(const char *what);

static const struct {
    int number;
    const char *what;
} crashes[] = {{SIGSEGV, "crashes: it touches memory that is not there"},
#ifdef SIGBUS
               {SIGBUS, "crashes: its module is cut short, or it touches memory that is not there"},
#endif
               {SIGFPE, "crashes: it divides by zero"},
               {SIGILL, "crashes: it runs into what is not code"},
               {SIGABRT, "crashes: it aborts"}};

/* The crash is in the game's code, which holds no lock of the C library's. */
static void on_crash(int number)
{
    signal(number, SIG_DFL);
    for (size_t at = 0; at < COUNT_OF(crashes); ++at) {
        if (crashes[at].number == number) {
            speak(crashes[at].what);
        }
    }
    _Exit(EXIT_FAILURE);
}

static int64_t processor_milliseconds(void)
{
    uv_rusage_t used;
    uv_getrusage(&used);
    return (int64_t)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000 +
           (used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1000;
}

static void watch(void *unused)
{
    (void)unused;
    unsigned seconds = GUARD_FRAME_SECONDS;
    int64_t before = processor_milliseconds();
    for (int64_t spent = 0; spent < seconds * 1000;) {
        uv_sleep(LOOK_INTERVAL);
        const int64_t now = processor_milliseconds();
        const unsigned renewed = atomic_exchange(&guard_allowance, 0);
        if (renewed != 0) {
            seconds = renewed;
            spent = 0;
        } else if (now - before > IDLE_TIME) {
            spent += now - before;
        }
        before = now;
    }
    char what[64];
    snprintf(what, sizeof what, "hangs: it has not come back in %u seconds", seconds);
    speak(what);
    _Exit(EXIT_FAILURE);
}

void guard_start(void (*last_words)(const char *what))
{
    speak = last_words;
    /* This sets its own handlers once, so it must come before these. */
    cleanup_defer_interrupt();
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
#ifdef SIGHUP
    signal(SIGHUP, SIG_IGN);
#endif
    for (size_t at = 0; at < COUNT_OF(crashes); ++at) {
        signal(crashes[at].number, on_crash);
    }
    uv_thread_t thread;
    uv_thread_create(&thread, watch, NULL);
}
