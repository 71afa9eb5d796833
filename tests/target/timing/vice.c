/* The port's time in real VICE. */
#include "target/timing/data.h"

START_TEST(vice_finds_the_same_late_frames_and_loads)
{
    WRITE_DATA(.draw_work = 17, .from = 7, .to = 9);
    const char *const out =
        shell_expect(1, "twin64 verdict $GAMES/slow --data data.json --frames 12 --model both").out;
    assert_contains(out, "green (PASS)");
    assert_contains(out, "late: 3 frames, first at frame 7");
}
END_TEST

START_TEST(vice_shows_another_bank)
{
    WRITE_DATA(.changes_bank = 1);
    assert_contains(
        shell_expect(1, "twin64 diff $GAMES/slow --data data.json --frames 5 --against vice").out,
        "VIC bank");
}
END_TEST

/* A border's write falls within 6 cycles before its line and 3 after it. */
START_TEST(splits_are_on_time_while_the_game_is_in_decimal_mode)
{
    WRITE_DATA(.has_splits = 1, .draw_work = 15, .to = 255);
    write_text("trace.txt", "trace store d020\n");
    shell_expect(0,
                 "twin64 verdict $GAMES/slow --data data.json --frames 250 --on host --out t.prg");
    shell(PLAIN_VICE
          "-moncommands trace.txt -monlogname vice.log -monlog -limitcycles 4000000 t.prg");
    const char *const out =
        shell_expect(
            0, "grep 'Trace store d020' vice.log | tail -60 | tr '/,' '  ' | "
               "awk '{ print int(($5 * 63 + $7 + 6) / 63), ($5 * 63 + $7 + 6) %% 63 < 10 }' | "
               "sort -nu -k1,1 -k2,2")
            .out;
    ck_assert_str_eq(out, "80 1\n109 1\n125 1\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, splits_are_on_time_while_the_game_is_in_decimal_mode);
    tcase_add_test(tests, vice_finds_the_same_late_frames_and_loads);
    tcase_add_test(tests, vice_shows_another_bank);
}
