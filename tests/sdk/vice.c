/* `diff --fast` runs no draws in VICE, and says so if that is why it diverges. */
#include "sdk/broken/bugs.h"
#include "support/support.h"

START_TEST(fast_names_a_step_that_reads_what_draw_wrote)
{
    shell_expect(0, "sed 's/: 0/: %d/' $SOURCE/tests/sdk/broken/none.json >bug.json",
                 BUG_READS_SCREEN);
    assert_contains(
        shell_expect(1, "twin64 diff $GAMES/broken --data bug.json --against vice --fast").out,
        "what game_draw wrote (");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, fast_names_a_step_that_reads_what_draw_wrote);
}
