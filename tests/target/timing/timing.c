/* Late frames, loads, half-rate games and the two models, on the built-in machine. */
#include "target/timing/data.h"

#define SLOW "$GAMES/slow --data data.json"
#define HALF "$GAMES/slow_half --data data.json"

static const struct {
    struct slow_data data;
    int late[2]; /* of 20 frames, on PAL and on NTSC */
    int first;
} cases[] = {{{.draw_work = 13, .to = 255}, {0, 0}, 0},
             {{.step_work = 13, .to = 255}, {0, 0}, 0},
             {{.draw_work = 50, .to = 255}, {20, 20}, 1},
             {{.step_work = 50, .to = 255}, {20, 20}, 1},
             {{.draw_work = 22, .from = 7, .to = 7}, {1, 1}, 7},
             {{.step_work = 22, .from = 7, .to = 7}, {1, 1}, 7},
             {{.draw_work = 22, .from = 20, .to = 20}, {1, 1}, 20},
             /* A draw shares its scan with the next step. */
             {{.step_work = 11, .draw_work = 11, .from = 7, .to = 8}, {1, 1}, 8},
             {{.draw_work = 17, .from = 7, .to = 9}, {0, 3}, 7},
             {{.step_work = 90, .draw_work = 90, .from = 7, .to = 8, .is_load = 1}, {0, 0}, 0}};

START_TEST(diff_counts_late_frames_and_the_verdict_fails_them)
{
    write_data(cases[_i].data);
    for (int ntsc = 0; ntsc < 2; ++ntsc) {
        const char *const model = ntsc ? "ntsc" : "pal";
        const int late = cases[_i].late[ntsc];
        const char *out =
            shell_expect(0, "twin64 diff " SLOW " --frames 20 --model %s --json", model).out;
        ck_assert_int_eq(json_number(out, "missed_frames"), late);
        out = shell_expect(late > 0,
                           "twin64 verdict " SLOW " --frames 20 --model %s --on 6502 --json", model)
                  .out;
        ck_assert_int_eq(json_number(out, "missed_frames"), late);
        ck_assert(late == 0 || json_number(out, "first_missed") == cases[_i].first);
        out = shell_expect(late > 0, "twin64 diff " SLOW " --frames 20 --model %s --on-time --json",
                           model)
                  .out;
        ck_assert(late == 0 || json_number(out, "frame") == cases[_i].first);
    }
}
END_TEST

START_TEST(reports_say_what_was_late_and_on_which_model)
{
    WRITE_DATA(.draw_work = 17, .from = 7, .to = 9);
    const char *out = shell_expect(0, "twin64 diff " SLOW " --frames 20 --model both").out;
    assert_contains(out, "model: pal");
    assert_contains(out, "late: 3 frames, first at frame 7");
    assert_contains(out, "model: ntsc");
    out = shell_expect(1, "twin64 diff " SLOW " --frames 20 --model both --on-time").out;
    assert_contains(out, "frame 7 is a scan late on NTSC");
    out = shell_expect(1, "twin64 verdict " SLOW " --frames 20 --model both --on 6502").out;
    assert_contains(out, "green (PASS)");
    assert_contains(out, "late: 3 frames, first at frame 7");
    out = shell_expect(0, "twin64 profile " SLOW " --frames 20 --model ntsc").out;
    assert_contains(out, "(NTSC)");
    assert_contains(out, "a scan late: 3 frames, first at frame 7");
}
END_TEST

START_TEST(loads_are_counted_apart)
{
    WRITE_DATA(.draw_work = 60, .from = 7, .to = 8, .is_load = 1);
    static const char *const commands[] = {"profile", "verdict --on 6502"};
    const char *const out =
        shell_expect(0, "twin64 %s " SLOW " --frames 20 --budget 2000 --json", commands[_i]).out;
    ck_assert_int_eq(json_number(out, "loads"), 2);
    ck_assert_int_lt(json_number(out, "worst"), 2000);
    ck_assert_int_gt(json_number(out, "median"), 0);
    assert_contains(shell_expect(0, "twin64 diff " SLOW " --frames 20").out, "loads: 2 frames");
    shell_expect(0, "twin64 fuzz " SLOW " --frames 2000 --budget 2000 --jobs 1");
}
END_TEST

START_TEST(fuzz_finds_a_late_frame_and_a_fault_on_ntsc_alone)
{
    WRITE_DATA(.draw_work = _i == 0 ? 17 : 0, .to = 255, .needs_fire = 1, .overflows_on_ntsc = _i);
    shell_expect(0, "twin64 fuzz " SLOW " --frames 1000 --jobs 1 --model pal");
    shell_expect(1, "twin64 fuzz " SLOW " --frames 1000 --jobs 1 --no-vice > found");
    assert_contains(shell_expect(0, "cat found").out, _i == 0 ? "late on NTSC" : "slow.c:");
    assert_contains(shell_expect(1, "sed -n 's/^replay: *//p' found | sh").out, "model:   ntsc");
}
END_TEST

START_TEST(a_game_may_step_on_every_second_scan_of_one_model)
{
    WRITE_DATA(.step_work = 12, .draw_work = 12, .to = 255);
    assert_contains(shell_expect(0, "twin64 diff " HALF " --frames 20 --on-time").out,
                    "model: ntsc");
    assert_lacks(shell_expect(0, "twin64 verdict " HALF " --frames 20 --on 6502 --model both").out,
                 "PAL");
    assert_lacks(shell_expect(0, "twin64 fuzz " HALF " --frames 500 --jobs 1").out, "PAL");
    assert_contains(shell_expect(0, "twin64 profile " HALF " --frames 20").out, "of its 2 scans");
    assert_contains(shell_expect(2, "twin64 run " HALF " --frames 1 --model pal").err, "NTSC only");
    ck_assert_int_eq(
        atoi(shell_expect(0, "twin64 run " HALF " --frames 60 --wav half.wav >/dev/null && "
                             "wc -c < half.wav")
                 .out),
        atoi(shell_expect(0, "twin64 run " SLOW " --frames 120 --model ntsc --wav full.wav "
                             ">/dev/null && wc -c < full.wav")
                 .out));
    WRITE_DATA(.draw_work = 36, .from = 7, .to = 7);
    ck_assert_int_eq(json_number(shell_expect(0, "twin64 diff " HALF " --frames 20 --json").out,
                                 "missed_frames"),
                     1);
}
END_TEST

START_TEST(the_builds_budget_is_the_default)
{
    static const char *const commands[] = {"profile", "verdict --on 6502", "diff --on-time",
                                           "fuzz --jobs 1 --no-vice"};
    WRITE_DATA(.draw_work = 30, .from = 7, .to = 7);
    assert_contains(shell_expect(1, "twin64 %s " HALF " --frames 20", commands[_i]).out, "30000");
}
END_TEST

START_TEST(another_vic_bank_is_a_divergence)
{
    WRITE_DATA(.changes_bank = 1 + _i);
    const char *const out = shell_expect(1, "twin64 diff " SLOW " --frames 20").out;
    assert_contains(out, "at frame 3");
    assert_contains(out, "VIC bank");
    assert_contains(out, "slow.c:");
    assert_contains(shell_expect(1, "twin64 verdict " SLOW " --frames 20 --on 6502").out,
                    "selects another VIC bank");
}
END_TEST

/* As a user's project has them, with nothing asked for. */
START_TEST(a_games_own_tests_try_both_models_and_its_time)
{
    WRITE_DATA(0);
    write_text("script.txt", "wait 20\n");
    write_text(
        "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.21)\nproject(slow C)\n"
        "find_package(twin64 REQUIRED HINTS $ENV{BUILD})\nenable_testing()\n"
        "twin64_add_game(slow SOURCES $ENV{SOURCE}/tests/target/timing/slow.c DATA data.json "
        "SCRIPT script.txt)\n");
    static const char test[] =
        "cmake --build build >/dev/null && ctest --test-dir build --output-on-failure -E verdict";
    shell_expect(0, "cmake -S . -B build && %s", test);
    WRITE_DATA(.draw_work = 17, .from = 7, .to = 7);
    assert_contains(shell_expect(8, "%s", test).out, "late on NTSC");
    WRITE_DATA(.overflows_on_ntsc = 1);
    assert_contains(shell_expect(8, "%s", test).out, "slow.c:");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, diff_counts_late_frames_and_the_verdict_fails_them, 0,
                        COUNT_OF(cases));
    tcase_add_test(tests, reports_say_what_was_late_and_on_which_model);
    tcase_add_loop_test(tests, loads_are_counted_apart, 0, 2);
    tcase_add_loop_test(tests, fuzz_finds_a_late_frame_and_a_fault_on_ntsc_alone, 0, 2);
    tcase_add_test(tests, a_game_may_step_on_every_second_scan_of_one_model);
    tcase_add_loop_test(tests, the_builds_budget_is_the_default, 0, 4);
    tcase_add_loop_test(tests, another_vic_bank_is_a_divergence, 0, 2);
    tcase_add_test(tests, a_games_own_tests_try_both_models_and_its_time);
}
