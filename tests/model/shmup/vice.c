/* shmup in real VICE. */
#include <stdlib.h>

#include "support/support.h"

#define CLASSIC "--data $SOURCE/data/shmup/classic.json"

/* Each data file meets each machine, and each kind of input. */
static const char *const runs[] = {
    "--model ntsc --frames 900",
    "--model pal --seed 5 --frames 200",
    "--model pal --frames 200 " CLASSIC,
    "--model ntsc --seed 5 --frames 200 " CLASSIC,
};

START_TEST(state_and_pixels_agree)
{
    const char *const out =
        shell_expect(0, "twin64 diff shmup --against vice --pixels-every 21 --json %s", runs[_i])
            .out;
    assert_contains(out, "\"missed_frames\":\t0");
}
END_TEST

START_TEST(the_verdict_is_green)
{
    assert_contains(shell_expect(0, "twin64 verdict shmup --budget 17095 "
                                    "--expect $SOURCE/data/shmup/expect.h")
                        .out,
                    "green (PASS) after 1800 frames on vice");
}
END_TEST

START_TEST(the_classic_rules_keep_to_their_budget)
{
    const char *const out = shell_expect(0, "twin64 verdict shmup " CLASSIC " --budget 7000 "
                                            "--script $REFERENCE/shmup-a.csv --frames 1300")
                                .out;
    assert_contains(out, "median ");
    ck_assert_int_le(strtol(strstr(out, "median ") + strlen("median "), NULL, 10), 3800);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, state_and_pixels_agree, 0, COUNT_OF(runs));
    tcase_add_test(tests, the_verdict_is_green);
    tcase_add_test(tests, the_classic_rules_keep_to_their_budget);
}
