/* Faults that need a rare situation, found from a cold start: with no script to begin from. */
#include <stdlib.h>

#include "support/support.h"

#define COLD "--script /dev/null --findings 1 --out found --frames 6000000"

static void assert_short_and_alike(const char *game, const char *options, const char *field)
{
    ck_assert_int_le(strtol(shell_expect(0, "cat found/* | wc -l").out, NULL, 10), 20);
    assert_contains(shell_expect(1, "twin64 diff %s %s --script found/*", game, options).out,
                    field);
    shell_expect(0, "twin64 diff %s --script found/*", game);
}

START_TEST(the_fifth_key)
{
    const char *const told =
        shell_expect(1, "twin64 fuzz rooms --prg $GAMES/fifth_key.prg " COLD).out;
    assert_contains(told, "in take_key");
    assert_contains(told, "VICE:    confirmed");
    assert_short_and_alike("rooms", "--prg $GAMES/fifth_key.prg", "last 6502 write to keys");
}
END_TEST

START_TEST(a_command_in_the_dark)
{
    shell_expect(1, "twin64 fuzz starwatch --prg $GAMES/dark_command.prg --no-vice " COLD);
    assert_short_and_alike("starwatch", "--prg $GAMES/dark_command.prg", "queue");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_fifth_key);
    tcase_add_test(tests, a_command_in_the_dark);
}
