#include "base/guard.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include <uv.h>

#include "base/cleanup.h"
#include "base/memory.h"
#include "base/text.h"

#define WATCHDOG_INTERVAL 20 /* milliseconds */

static const char bad_memory[] =
    "crashes: it touches memory that is not its own, or runs out of stack";
static const char bad_division[] = "crashes: it divides by zero";
static const char bad_instruction[] = "crashes: it aborts, or comes to an illegal instruction";
static const char hang[] = "hangs: the game's code does not return";

atomic_int guard_phase;
guard_jump_buffer guard_recovery;
static atomic_int timeout = GUARD_TIMEOUT;
static const char *volatile failure;
static struct error stop_reason; /* if `failure` is NULL */
static uv_thread_t guarded;

static void watch(void *unused);

static _Noreturn void recover(void)
{
    GUARD_LONGJMP();
}

#ifdef _WIN32
static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception)
{
    const DWORD code = exception->ExceptionRecord->ExceptionCode;
    const bool is_fatal = code >> 28 == 0xC;
    if (!is_fatal || guard_phase == GUARD_OUTSIDE || GetCurrentThreadId() != GetThreadId(guarded)) {
        return EXCEPTION_CONTINUE_SEARCH;
    }
    failure = code == EXCEPTION_INT_DIVIDE_BY_ZERO    ? bad_division
              : code == EXCEPTION_ILLEGAL_INSTRUCTION ? bad_instruction
                                                      : bad_memory;
    exception->ContextRecord->Rip = (DWORD64)recover;
    return EXCEPTION_CONTINUE_EXECUTION;
}

static void break_hang(void)
{
    CONTEXT context = {.ContextFlags = CONTEXT_CONTROL};
    SuspendThread(guarded);
    if (GetThreadContext(guarded, &context) && guard_phase == GUARD_STILL_INSIDE) {
        failure = hang;
        context.Rip = (DWORD64)recover;
        SetThreadContext(guarded, &context);
    }
    ResumeThread(guarded);
}

static void install(void)
{
    uv_thread_t watchdog;
    guarded = OpenThread(THREAD_ALL_ACCESS, FALSE, GetCurrentThreadId());
    AddVectoredExceptionHandler(1, on_exception);
    uv_thread_create(&watchdog, watch, NULL);
}
#else
#define HANG_SIGNAL SIGVTALRM

static void on_signal(int number)
{
    const bool is_guarded = guard_phase != GUARD_OUTSIDE && pthread_equal(pthread_self(), guarded);
    if (number == HANG_SIGNAL && guard_phase != GUARD_STILL_INSIDE) {
        return;
    }
    if (!is_guarded) {
        cleanup_die_of(number);
        return;
    }
    failure = number == HANG_SIGNAL                   ? hang
              : number == SIGFPE                      ? bad_division
              : number == SIGSEGV || number == SIGBUS ? bad_memory
                                                      : bad_instruction;
    recover();
}

static void break_hang(void)
{
    pthread_kill(guarded, HANG_SIGNAL);
}

static void install(void)
{
    static const int caught[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, HANG_SIGNAL};
    static char spare_stack[1 << 17];
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && (stack.ss_flags & SS_DISABLE) != 0) {
        sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    }
    guarded = pthread_self();
    cleanup_watch_signals();
    /* A jump out of the handler does not restore the signal mask, so nothing is masked in it. */
    const struct sigaction action = {.sa_handler = on_signal,
                                     .sa_flags = SA_ONSTACK | SA_NODEFER | SA_RESTART};
    for (size_t at = 0; at < COUNT_OF(caught); ++at) {
        sigaction(caught[at], &action, NULL);
    }
    /* The watchdog is to take no signals. */
    sigset_t all;
    sigset_t before;
    uv_thread_t watchdog;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    uv_thread_create(&watchdog, watch, NULL);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}
#endif

/* By the processor's time, so that neither a busy machine nor a debugger makes a hang. */
static uint64_t milliseconds_used(void)
{
    uv_rusage_t usage;
    uv_getrusage(&usage);
    return (uint64_t)usage.ru_utime.tv_sec * 1000 + (uint64_t)usage.ru_utime.tv_usec / 1000;
}

static void watch(void *unused)
{
    (void)unused;
    for (uint64_t since = 0;; uv_sleep(WATCHDOG_INTERVAL)) {
        int phase = GUARD_INSIDE;
        if (atomic_compare_exchange_strong(&guard_phase, &phase, GUARD_STILL_INSIDE)) {
            since = milliseconds_used();
        } else if (phase == GUARD_STILL_INSIDE &&
                   milliseconds_used() - since >= (uint64_t)timeout) {
            break_hang();
        }
    }
}

/* Its exit status would be taken for twin64's. */
static void refuse_exit(void)
{
    if (guard_phase != GUARD_OUTSIDE) {
        fputs("twin64: the game calls exit, which a C64 game cannot\n", stderr);
        cleanup_exit(STATUS_FAILED);
    }
}

static void arm_once(void)
{
    install();
    atexit(refuse_exit);
}

void guard_arm(void)
{
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, arm_once);
}

void guard_set_timeout(int milliseconds)
{
    timeout = milliseconds;
}

void guard_stop(const struct error *fault)
{
    if (guard_phase == GUARD_OUTSIDE) {
        fprintf(stderr, "twin64: the game %s\n", fault->message);
        cleanup_exit(STATUS_FAILED);
    }
    stop_reason = *fault;
    failure = NULL;
    recover();
}

bool guard_explain(struct error *error)
{
    guard_leave();
    if (failure == NULL) {
        *error = stop_reason;
        return false;
    }
    const struct fault fault = {failure == hang ? FAULT_HANG : FAULT_CRASH,
                                .site = text_hash(failure)};
    return FAULT(error, fault, "%s", failure);
}
