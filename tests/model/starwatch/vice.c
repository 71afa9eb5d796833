/* starwatch in real VICE. */
#include "model/starwatch/refusals.h"

static const char *const models[] = {"pal", "ntsc"};

START_TEST(the_walk_agrees_to_the_pixel)
{
    const char *const report =
        shell_expect(0, "twin64 diff starwatch --against vice --pixels --json --model %s",
                     models[_i])
            .out;
    ck_assert_int_gt(json_number(report, "pictures"), 0);
    ck_assert_int_eq(json_number(report, "missed_frames"), 0);
}
END_TEST

START_TEST(the_verdict_is_green_within_the_budget)
{
    assert_contains(shell_expect(0,
                                 "twin64 verdict starwatch --model %s --budget 8000 "
                                 "--expect $SOURCE/data/starwatch/expect.h",
                                 models[_i])
                        .out,
                    "green (PASS)");
}
END_TEST

/* The first release had 4,722 bytes for a script. Each of these commands takes 12. */
START_TEST(a_script_as_long_as_the_first_release_took_still_grades_itself)
{
    shell_expect(0, "{ echo type; yes 'type LOOK ALL' | head -n 394; } >long.txt");
    assert_contains(shell_expect(0, "twin64 verdict starwatch --script long.txt --on 6502").out,
                    "green (PASS)");
}
END_TEST

START_TEST(a_cold_machine_loads_a_save_and_reaches_the_ending)
{
    assert_plays("--on vice --disk c64.d64", TO_THE_HALL ";SAVE", ">SAVE\nSAVED.\n");
    assert_plays("--on vice --disk c64.d64", "LOAD;" TO_THE_END, "RANK: STARGAZER.\n");
    assert_plays("--disk c64.d64", "LOAD;" TO_THE_END, "SCORED 100 OUT OF 100 IN 33\n");
}
END_TEST

START_TEST(a_save_from_the_pc_loads_and_is_written_back_the_same)
{
    play("--disk d", TO_THE_HALL ";SAVE");
    assert_plays("--on vice --disk d", "LOAD;SAVE", " HALL               SCORE  20  TURNS  13\n");
    shell_expect(0, "cmp -i %d -n %d d/starwatch.a d/starwatch.b", FILE_SIGNATURE,
                 FILE_TAIL - FILE_SIGNATURE);
}
END_TEST

START_TEST(a_refused_save_leaves_the_game_as_it_was)
{
    assert_refused(&refusals[_i], "vice");
}
END_TEST

START_TEST(generated_typing_agrees)
{
    shell_expect(0, "twin64 diff starwatch --against vice --fast --seed 7 --frames 10000");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_walk_agrees_to_the_pixel, 0, COUNT_OF(models));
    tcase_add_loop_test(tests, the_verdict_is_green_within_the_budget, 0, COUNT_OF(models));
    tcase_add_test(tests, a_script_as_long_as_the_first_release_took_still_grades_itself);
    tcase_add_test(tests, a_cold_machine_loads_a_save_and_reaches_the_ending);
    tcase_add_test(tests, a_save_from_the_pc_loads_and_is_written_back_the_same);
    tcase_add_loop_test(tests, a_refused_save_leaves_the_game_as_it_was, 0, KINDS_OF_REFUSAL);
    tcase_add_test(tests, generated_typing_agrees);
}
