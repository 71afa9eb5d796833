/* twin64 new, and the examples that it copies. */
#include "support/support.h"

START_TEST(it_overwrites_nothing)
{
    shell_expect(0, "mkdir mine; echo precious >mine/script.txt");
    assert_contains(shell_expect(2, "twin64 new mine").err, "mine/script.txt is already there");
    ck_assert_str_eq(shell_expect(0, "ls -A mine; cat mine/script.txt").out,
                     "script.txt\nprecious\n");
    shell_expect(2,
                 "mv mine/script.txt mine/notes.txt; ln -s nowhere mine/game.c; twin64 new mine");
    shell_expect(
        0, "rm mine/game.c; cd mine; twin64 new . && grep 'twin64_add_game(mine' CMakeLists.txt");
}
END_TEST

START_TEST(an_unknown_kit_gets_the_list)
{
    const char *const message = shell_expect(2, "twin64 new mine --from pacman").err;
    assert_contains(message, "no kit 'pacman'");
    assert_contains(message, "rooms");
    shell_expect(0, "test ! -e mine");
}
END_TEST

static const char *const examples[] = {"starter", "snake", "twin", "platformer"};

START_TEST(each_example_is_the_same_on_both_machines)
{
    shell_expect(0, "twin64 diff $GAMES/%s --pixels --on-time --model both", examples[_i]);
    shell_expect(0, "twin64 diff $GAMES/%s --seed 8 --frames 20000 --model ntsc --on-time",
                 examples[_i]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, it_overwrites_nothing);
    tcase_add_test(tests, an_unknown_kit_gets_the_list);
    tcase_add_loop_test(tests, each_example_is_the_same_on_both_machines, 0, COUNT_OF(examples));
}
