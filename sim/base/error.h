/*
 * Errors. A function that can fail takes a struct error last and returns false or NULL, having
 * filled it. Only the command line prints one.
 */
#ifndef SIM_BASE_ERROR_H
#define SIM_BASE_ERROR_H

#include <stdbool.h>

#include "base/fault.h"

/* Also the process's exit status. */
enum status {
    STATUS_OK = 0,
    STATUS_FAILED = 1,    /* the game diverged, failed, hung or crashed */
    STATUS_BAD_INPUT = 2, /* usage, or a file */
    STATUS_NO_TOOL = 3    /* an emulator or ROM is missing, or died */
};

/* Of one check or comparison. */
enum outcome {
    OUTCOME_PASSED,
    OUTCOME_FAILED,
    OUTCOME_NOT_JUDGED
};

struct error {
    enum status status;
    char message[2048];
    struct fault fault; /* the program's own, if that is the cause; otherwise of kind FAULT_NONE */
};

/* To MinGW, "printf" is Microsoft's; its own is the one that twin64 is linked with. */
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#else
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#endif

void error_set(struct error *error, enum status status, const char *format, ...) PRINTF_LIKE(3, 4);

/* A program's own failure, with STATUS_FAILED. The message follows a target's name: "hangs". */
void error_set_fault(struct error *error, struct fault fault, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Puts text before the message, such as the file and line that a caller knows. */
void error_prefix(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* For `return FAIL(error, status, format, ...)`. */
#define FAIL(...) (error_set(__VA_ARGS__), false)
#define FAULT(...) (error_set_fault(__VA_ARGS__), false)

#endif
