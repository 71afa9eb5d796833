/* lanes in real VICE: agreement in state and pixels, the verdict, and the cycle budgets. */
#include "support/support.h"

#define FIGHT "--data $SOURCE/data/lanes/fight.json"

static const char *const models[] = {"pal", "ntsc"};

/* The fight reads no input, so one run a model serves for both kinds. */
static const char *const runs[] = {"--frames 600", "--seed 5 --frames 450",
                                   FIGHT " --seed 5 --frames 300"};

START_TEST(both_sides_agree_and_miss_no_frame)
{
    const char *const report =
        shell_expect(0, "twin64 diff lanes --against vice --pixels --json %s --model %s",
                     runs[_i / 2], models[_i % 2])
            .out;
    ck_assert_int_ge(json_number(report, "frames"), 300);
    ck_assert_int_eq(json_number(report, "missed_frames"), 0);
}
END_TEST

START_TEST(the_game_is_green)
{
    assert_contains(shell_expect(0,
                                 "twin64 verdict lanes --model %s --budget 8000 "
                                 "--expect $SOURCE/data/lanes/expect.h",
                                 models[_i])
                        .out,
                    "green (PASS) after 2400 frames");
}
END_TEST

/* Two passes, since the frame that starts one again has the most to do. */
START_TEST(the_fight_is_green_within_its_budgets)
{
    const char *const report =
        shell_expect(0,
                     "twin64 verdict lanes " FIGHT " --frames 512 --model %s --budget 3500 --json "
                     "--expect $SOURCE/data/lanes/fight-expect.h",
                     models[_i])
            .out;
    assert_contains(report, "\"green\"");
    ck_assert_int_le(json_number(report, "median"), 2600);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, both_sides_agree_and_miss_no_frame, 0, 2 * COUNT_OF(runs));
    tcase_add_loop_test(tests, the_game_is_green, 0, COUNT_OF(models));
    tcase_add_loop_test(tests, the_fight_is_green_within_its_budgets, 0, COUNT_OF(models));
}
