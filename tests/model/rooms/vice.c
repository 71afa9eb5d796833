/* rooms in real VICE: agreement, the verdict, and faults planted in the 6502 build alone. */
#include "support/support.h"

static const char *const models[] = {"pal", "ntsc"};

START_TEST(both_sides_agree_on_the_walk)
{
    const char *const report =
        shell_expect(0, "twin64 diff rooms --against vice --pixels --model %s", models[_i]).out;
    assert_contains(report, "host and vice agree on 1511 frames");
    assert_contains(report, "1511 pictures");
}
END_TEST

START_TEST(both_sides_agree_on_generated_input)
{
    assert_contains(
        shell_expect(0,
                     "twin64 diff rooms --against vice --pixels --seed %d --frames 430 --model %s",
                     11 + _i, models[_i])
            .out,
        "agree on 430 frames");
}
END_TEST

START_TEST(the_verdict_is_green_within_the_budget)
{
    const char *const report = shell_expect(0,
                                            "twin64 verdict rooms --model %s --budget 17095 --json "
                                            "--expect $SOURCE/data/rooms/expect.h",
                                            models[_i])
                                   .out;
    assert_contains(report, "\"green\"");
    ck_assert_int_eq(json_number(report, "frames"), 1511);
    ck_assert_int_le(json_number(report, "median"), 664);
    ck_assert_int_eq(json_number(report, "loads"), 8);
    const char *const profile =
        shell_expect(0, "twin64 profile rooms --model %s --json", models[_i]).out;
    ck_assert_int_le(json_number(profile, "worst_load"), 17095);
}
END_TEST

START_TEST(a_wrong_expectation_or_budget_is_red)
{
    shell_expect(0, "twin64 expect rooms --frames 20 | sed 's/COL 10/COL 11/' >wrong.h");
    const char *report = shell_expect(1, "twin64 verdict rooms --frames 20 --expect wrong.h").out;
    assert_contains(report, "red (FAIL)");
    assert_contains(report, "10, but 11 is expected");
    report = shell_expect(1, "twin64 verdict rooms --frames 20 --budget 500").out;
    assert_contains(report, "over the budget of 500");
}
END_TEST

START_TEST(the_prg_grades_itself_with_no_monitor)
{
    shell_expect(0, "twin64 expect rooms --frames 20 >0.h; sed 's/KEYS 0/KEYS 1/' 0.h >1.h");
    shell_expect(_i, "twin64 verdict rooms --frames 20 --on host --expect %d.h --out t.prg", _i);
    shell_expect(_i == 0 ? 0 : 255, PLAIN_VICE "-debugcart -limitcycles 5000000 -autostart t.prg");
}
END_TEST

/* The walk's first key is at frame 365, and it first goes down through a gap at frame 956. */
static const struct planted {
    const char *prg;
    const char *options;
    const char *frame;
    const char *finding; /* with runs of spaces made one */
} faults[] = {
    {"wrong_exit", "--fast", "frame 956 (joy down)", "room 0 2 1"},
    {"8_bit_x", "", "frame 108 (joy right), after 107 equal frames", "x 254 256 0"},
    {"wrong_glyph", "", "frame 365 ", "screen row 6 col 10 32 46"},
    {"hang", "", "frame 365 ", "vice hangs, with the program counter at $"},
    {"jam", "--fast", "frame 365 ", "vice jams the processor, with the program counter at $"},
};

START_TEST(a_planted_fault_is_reported_at_its_first_frame)
{
    const struct planted *const fault = &faults[_i];
    shell_expect(1, "twin64 diff rooms --against vice --prg $GAMES/rooms_%s.prg %s >report",
                 fault->prg, fault->options);
    const char *const report = shell_expect(0, "tr -s ' ' <report").out;
    assert_contains(report, fault->frame);
    assert_contains(report, fault->finding);
}
END_TEST

START_TEST(a_trace_from_vice_is_the_hosts)
{
    shell_expect(0, "twin64 run rooms --frames 150 --trace host.csv --png host.png");
    shell_expect(0, "twin64 run rooms --frames 150 --trace vice.csv --png vice.png --on vice");
    shell_expect(0,
                 "cmp host.csv vice.csv && test $(wc -l <vice.csv) = 151 && grep -q PNG vice.png");
}
END_TEST

START_TEST(fast_covers_every_frame_and_says_what_it_left_out)
{
    const char *report =
        shell_expect(0, "twin64 diff rooms --against vice --fast --seed 5 --frames 30000").out;
    assert_contains(report, "agree on 30000 frames");
    assert_contains(report, "not compared: game_draw");
    write_text("late.txt", "wait 20000\nright 110\n");
    report = shell_expect(1, "twin64 diff rooms --against vice --fast --script late.txt --prg "
                             "$GAMES/rooms_8_bit_x.prg")
                 .out;
    assert_contains(report, "frame 20108 ");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, both_sides_agree_on_the_walk, 0, COUNT_OF(models));
    tcase_add_loop_test(tests, both_sides_agree_on_generated_input, 0, COUNT_OF(models));
    tcase_add_loop_test(tests, the_verdict_is_green_within_the_budget, 0, COUNT_OF(models));
    tcase_add_test(tests, a_wrong_expectation_or_budget_is_red);
    tcase_add_loop_test(tests, the_prg_grades_itself_with_no_monitor, 0, 2);
    tcase_add_loop_test(tests, a_planted_fault_is_reported_at_its_first_frame, 0, COUNT_OF(faults));
    tcase_add_test(tests, a_trace_from_vice_is_the_hosts);
    tcase_add_test(tests, fast_covers_every_frame_and_says_what_it_left_out);
}
