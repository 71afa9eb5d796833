/*
 * What every suite shares. Each test runs in a process of its own, in a new, empty folder that is
 * also its TMPDIR and its user's data folder. The build's twin64 is first on PATH, and these are
 * set:
 *
 *   $SOURCE     the checkout             $BUILD   the build folder
 *   $REFERENCE  tests/reference          $GAMES   the games that only tests use
 */
#ifndef TESTS_SUPPORT_SUPPORT_H
#define TESTS_SUPPORT_SUPPORT_H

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

/* The first number in a JSON text that has this key. */
long long json_number(const char *text, const char *key);

/* The start of a command. It sets $kernal, $basic and $chargen to the ROMs that twin64 finds. */
#define FIND_ROMS                                                    \
    "roms=$(twin64 doctor | sed -n 's/^ok  *ROMs  *//p'); "          \
    "rom() { ls $roms/$1 $roms/$1-90122* 2>/dev/null | tail -1; }; " \
    "kernal=$(rom kernal) basic=$(rom basic) chargen=$(rom chargen); "

/* The start of a command that runs x64sc with no twin64, on those. */
#define PLAIN_VICE                                                                            \
    FIND_ROMS "XDG_CONFIG_HOME=$PWD XDG_CACHE_HOME=$PWD XDG_STATE_HOME=$PWD x64sc -default "  \
              "-console -kernal $kernal -basic $basic -chargen $chargen -drive8type 0 -warp " \
              "+sound -autostartprgmode 1 "

/* Whether a trace has every column and row of a file in tests/reference, with the same values. */
void assert_trace_equals(const char *trace_path, const char *reference_name);

#endif
