/* What contract.c and room.c need a real VICE for. */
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

START_TEST(a_packed_game_with_a_second_charset_looks_the_same)
{
    shell_expect(0,
                 "twin64 diff $GAMES/roomy --prg $GAMES/roomy-packed.prg --against vice --pixels");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, fast_names_a_step_that_reads_what_draw_wrote);
    tcase_add_test(tests, a_packed_game_with_a_second_charset_looks_the_same);
}
