/* VICE takes the same frames and the same input as the built-in machine. */
#include "build.h"

START_TEST(both_joysticks_and_the_matrix_reach_vice)
{
    build("a", "walk", "");
    ck_assert_str_eq(
        shell_expect(0, "twin64 run a.prg --on vice --script walk.txt --trace - | cut -d, -f5-7")
            .out,
        WALK_TRACE);
}
END_TEST

START_TEST(typing_by_scans_waits_in_vice)
{
    build("a", "safe", "");
    assert_contains(
        shell_expect(0, "twin64 run a.prg --on vice --step scan --script code.txt --screen").out,
        "open");
}
END_TEST

START_TEST(vice_confirms_a_finding)
{
    static const char *const answers[] = {"VICE:    confirmed: they diverge at frame 4 (alarm)",
                                          "VICE:    confirmed: it fails at frame 4 (vice jams",
                                          "VICE:    confirmed as far as it can be"};
    build("a", "safe", "");
    build("b", "safe", _i == 0 ? "-DCHANGED" : _i == 1 ? "-DJAM" : "-DOVERRUN");
    assert_contains(
        shell_expect(1, "twin64 fuzz a.prg --against b.prg --jobs 1 --findings 1 --frames 300000")
            .out,
        answers[_i]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, both_joysticks_and_the_matrix_reach_vice);
    tcase_add_test(tests, typing_by_scans_waits_in_vice);
    tcase_add_loop_test(tests, vice_confirms_a_finding, 0, 3);
}
