/*
 * What every suite shares. Each test runs in a process of its own, in a new, empty folder that is
 * also its TMPDIR and its user's data folder. The build's twin64 is first on PATH, and these are
 * set:
 *
 *   $SOURCE     the checkout             $BUILD   the build folder
 *   $REFERENCE  tests/reference          $GAMES   the games that only tests use
 */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <stdbool.h>
#include <string.h>

#include <check.h>

#include "base/memory.h"

/* Each suite defines this. */
void add_tests(TCase *tests);

/* The texts last until the next call. */
struct shell_result {
    int status;
    const char *out;
    const char *err;
};

struct shell_result shell(const char *format, ...) PRINTF_LIKE(1, 2);

/* The same, and fails the test unless the command exits with `status`. */
struct shell_result shell_expect(int status, const char *format, ...) PRINTF_LIKE(2, 3);

void write_text(const char *path, const char *text);

#define assert_contains(text, part) \
    ck_assert_msg(strstr(text, part) != NULL, "'%s' is not in:\n%.3000s", part, text)
#define assert_lacks(text, part) \
    ck_assert_msg(strstr(text, part) == NULL, "'%s' is in:\n%.3000s", part, text)

/* Whether a trace has every column and row of a file in tests/reference, with the same values. */
void assert_trace_equals(const char *trace_path, const char *reference_name);

#endif
