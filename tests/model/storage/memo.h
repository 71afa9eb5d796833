/* Playing the test game memo. */
#ifndef TESTS_MODEL_STORAGE_MEMO_H
#define TESTS_MODEL_STORAGE_MEMO_H

#include <stdlib.h>

#include "support/support.h"

/*
 * Types the lines, which are separated by spaces, and checks the top row: the last reply's enum
 * storage_status, and its bytes.
 */
static inline void assert_reply(const char *options, const char *lines, const char *reply)
{
    const char *const screen =
        shell_expect(
            0, "set -f; printf 'type %%s\\n' %s | twin64 run $GAMES/memo.so --script - --screen %s",
            lines, options)
            .out;
    char *const row = memory_printf("%.*s", (int)strcspn(screen, "\n"), screen);
    ck_assert_str_eq(row, reply);
    free(row);
}

#endif
