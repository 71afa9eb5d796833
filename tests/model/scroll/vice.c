/* The platformer, and so the scroller, in real VICE. */
#include "support/support.h"

START_TEST(the_platformer_agrees_in_pixels_and_is_on_time)
{
    const char *const out = shell_expect(0, "twin64 diff $GAMES/platformer --against vice --pixels "
                                            "--on-time --model both --frames 300")
                                .out;
    assert_contains(out, "model: ntsc");
    assert_contains(shell_expect(0, "twin64 expect $GAMES/platformer").out,
                    "EXPECT_LEVEL 2\n#define EXPECT_LIVES 3\n#define EXPECT_MODE 3\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_platformer_agrees_in_pixels_and_is_on_time);
}
