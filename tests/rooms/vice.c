/* rooms in real VICE. */
#include "support/support.h"

static const char *const models[] = {"pal", "ntsc"};

START_TEST(the_verdict_is_green)
{
    assert_contains(shell_expect(0,
                                 "twin64 verdict rooms --model %s --budget 28800 "
                                 "--expect $SOURCE/data/rooms/expect.h",
                                 models[_i])
                        .out,
                    "green (PASS) after 1511 frames on vice");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_verdict_is_green, 0, COUNT_OF(models));
}
