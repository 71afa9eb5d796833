/* The command line itself, its output files, and files of expected values. */
#include "support/support.h"

static const char *const misuses[][2] = {
    {"", "usage: twin64 COMMAND"},
    {"dance", "no command 'dance'"},
    {"run", "run needs GAME"},
    {"run nothing", "no game 'nothing'"},
    {"run rooms rooms", "does not expect 'rooms'"},
    {"run rooms --speed 3", "no option --speed"},
    {"run rooms --frames", "--frames needs a value"},
    {"run rooms --frames 0", "--frames is a whole number from 1"},
    {"run rooms --frames 1 --frames 2", "given twice"},
    {"run rooms --model secam", "pal|ntsc"},
    {"run rooms --on zx81", "no target 'zx81'"},
    {"run rooms --seed 1 --script s", "cannot go together"},
    {"run rooms --script absent.txt", "absent.txt: No such file"},
    {"run rooms --trace - --screen", "cannot share standard output"},
    {"run rooms --trace no/such/t.csv", "cannot write no/such/t.csv"},
    {"diff", "GAME or --all"},
    {"diff rooms --against host", "compared with itself"},
    {"diff rooms --against vice --prg $BUILD/games/rooms.dat.prg", "No such file"},
    {"diff rooms --script /dev/null", "nothing was compared"},
    {"diff rooms --against $REFERENCE/rooms-a.csv --prg $BUILD/games/rooms.prg",
     "--prg does not apply"},
    {"diff rooms --against $REFERENCE/rooms-a.csv --fast", "--fast does not apply"},
    {"diff rooms --script - --against -  <$REFERENCE/rooms-a.csv", "read only once"},
    {"verdict rooms --on host --prg $BUILD/games/rooms.prg", "the host runs no PRG"},
    {"run rooms --true-drive", "--true-drive is for VICE"},
    {"diff rooms --vice x64", "--vice is for VICE"},
    {"fuzz rooms --no-vice --vice x64", "--vice is for VICE"},
    {"expect rooms --script /dev/null", "no frames"},
    {"verdict rooms --frames 70000", "1 to 65535 frames"},
};

START_TEST(misuse_gets_status_2_and_its_cause)
{
    const struct shell_result result = shell_expect(2, "twin64 %s", misuses[_i][0]);
    assert_contains(result.err, misuses[_i][1]);
    ck_assert_str_eq(result.out, "");
}
END_TEST

START_TEST(every_command_has_help_with_examples)
{
    assert_contains(shell_expect(0, "twin64 --version").out, "twin64 " TWIN64_VERSION);
    shell_expect(
        0, "twin64 --help | sed -n 's/^  \\([a-z]*\\) .*/\\1/p' >names; grep -q verdict names");
    shell_expect(0, "for name in $(cat names); do twin64 $name --help | grep -A1 examples: | grep "
                    "-q \"twin64 $name\" || exit 1; done");
}
END_TEST

START_TEST(frames_cuts_or_pads_the_input)
{
    write_text("s", "right 5\n");
    const char *state = shell_expect(0, "twin64 run rooms --script s --frames 3 --json").out;
    ck_assert_int_eq(json_number(state, "x"), 46);
    state = shell_expect(0, "twin64 run rooms --script s --frames 30 --json").out;
    ck_assert_int_eq(json_number(state, "x"), 50);
    ck_assert_int_eq(json_number(state, "frames"), 30);
}
END_TEST

START_TEST(a_module_cut_short_is_refused)
{
    shell_expect(0, "cp $BUILD/games/rooms.dat . && head -c 5000 $BUILD/games/rooms.so >rooms.so");
    assert_contains(shell("twin64 expect ./rooms.so").err, "rooms.so is cut short");
}
END_TEST

START_TEST(a_seed_names_one_run)
{
    shell_expect(0, "for name in a b; do twin64 run rooms --seed 3 --trace $name; done; cmp a b");
    shell_expect(1, "twin64 run rooms --seed 4 --trace c; cmp a c");
}
END_TEST

START_TEST(a_failed_run_leaves_files_as_they_were)
{
    write_text("s", "right 5\n");
    write_text("old.csv", "precious\n");
    assert_contains(shell_expect(2, "twin64 run rooms --script s --trace ./s").err,
                    "would overwrite");
    shell_expect(3, "twin64 run rooms --on vice --vice /no/vice --trace old.csv");
    ck_assert_str_eq(shell_expect(0, "cat s old.csv; ls").out, "right 5\nprecious\nold.csv\ns\n");
}
END_TEST

static const char *const clobbers[] = {
    "expect ./rooms --out rooms.so", "run ./rooms --trace rooms.txt",
    "run ./rooms --on 6502 --png rooms.lbl", "diff ./rooms --junit rooms.lbl",
    "verdict ./rooms --on 6502 --out rooms.prg"};

START_TEST(a_file_that_is_read_unnamed_is_never_overwritten)
{
    shell_expect(0, "cp $BUILD/games/rooms.* .");
    assert_contains(shell_expect(2, "twin64 %s", clobbers[_i]).err, "which this command reads");
    shell_expect(0, "for file in *; do cmp $file $BUILD/games/$file || exit 1; done");
}
END_TEST

START_TEST(a_game_that_breaks_its_contract_is_told)
{
    assert_contains(shell_expect(1, "twin64 expect $GAMES/unruly --frames 300").err,
                    "at frame 200, host stops: an invariant does not hold: game.frame != 200");
    assert_contains(shell_expect(1, "echo 'up 1' | twin64 diff $GAMES/unruly --script -").out,
                    "game_draw changes frame");
    assert_contains(shell_expect(1, "echo 'down 1' | twin64 diff $GAMES/unruly --script -").err,
                    "calls exit");
    assert_contains(shell_expect(1, "echo 'left 1' | twin64 diff $GAMES/unruly --script -").out,
                    "score digit 0");
}
END_TEST

START_TEST(any_name_and_any_value_comes_back_whole)
{
    assert_contains(shell_expect(0, "twin64 expect $GAMES/unruly --frames 3").out,
                    "BIG 4000000003");
    assert_contains(shell_expect(0, "twin64 verdict $GAMES/unruly --frames 3 --on 6502").out,
                    " 4000000003\n");
    assert_contains(
        shell_expect(0, "twin64 run $GAMES/unruly --frames 3 --trace - | tee t.csv").out,
        "frame,joy,game_frame,");
    assert_lacks(shell_expect(0, "twin64 diff $GAMES/unruly --against t.csv").out, "not compared");
}
END_TEST

static const char *const formats[] = {"c", "json", "ca65", "kickass"};

START_TEST(every_format_of_expectations_reads_back)
{
    shell_expect(0, "twin64 expect rooms --format %s --out e", formats[_i]);
    shell_expect(0, "twin64 verdict rooms --on host --expect e");
    shell_expect(1, "twin64 verdict rooms --on host --expect e --frames 400");
}
END_TEST

START_TEST(expectations_may_be_a_header_as_people_write_one)
{
    write_text(
        "e.h",
        "\xEF\xBB\xBF/* The walk:\r\n   EXPECT_ROOM 9 was wrong */\r\n#ifndef EXPECT_H\r\n"
        "#define EXPECT_H\r\n#define expect_room (1) // one\r\n\r\n#define EXPECT_COL 0x1C\r\n"
        "#define EXPECT_ROW\t1U\r\n#define EXPECT_KEYS 3\r\n#endif");
    shell_expect(0, "twin64 verdict rooms --on host --expect e.h");
    assert_contains(shell_expect(2, "grep -v KEYS e.h >f; twin64 verdict rooms --expect f").err,
                    "f: there is no EXPECT_KEYS");
    assert_contains(
        shell_expect(2, "sed s/KEYS/LIVES/ e.h >f; twin64 verdict rooms --expect f").err,
        "f:9: the game's verdict has no EXPECT_LIVES");
    assert_contains(
        shell_expect(2, "sed 's/KEYS 3/KEYS 2 + 1/' e.h >f; twin64 verdict rooms --expect f").err,
        "f:9: '+' follows a value");
}
END_TEST

START_TEST(a_replay_command_keeps_odd_names_as_text)
{
    shell_expect(0, "printf 'right 110' >'it'\\''s $(touch x);.txt'");
    shell_expect(1, "twin64 diff rooms --script it* --prg $GAMES/rooms_8_bit_x.prg >first");
    shell_expect(1, "eval \"$(sed -n 's/^replay: *//p' first)\" >second");
    shell_expect(0, "grep -q 'frame 108' second && test ! -e x");
}
END_TEST

START_TEST(an_include_against_the_layers_fails_the_lint)
{
    shell_expect(0,
                 "mkdir -p sim/base sim/app model; echo '#include \"base/error.h\"' >sim/app/a.c; "
                 "$SOURCE/scripts/check-includes .");
    assert_contains(
        shell_expect(1,
                     "echo '#include \"app/a.h\"' >sim/base/b.c; $SOURCE/scripts/check-includes .")
            .err,
        "sim/base/b.c:1: base may not include app/a.h");
}
END_TEST

#if defined __x86_64__ /* other processors give a result for a division by zero */
static const struct {
    const char *command;
    const char *name;
} divisions[] = {{"expect $GAMES/ratio --frames 2", "accuracy in ratio's GAME_VERDICT"},
                 {"verdict $GAMES/ratio --frames 2 --on 6502", "accuracy in ratio's GAME_VERDICT"},
                 {"run $GAMES/ratio --frames 2", "at frame 2, the expression for rate"},
                 {"run $GAMES/ratio --frames 2 --trace -", "at frame 1, the expression for rate"},
                 {"solve $GAMES/ratio --goal 'misses==1'", "rate in ratio's GAME_DERIVED"},
                 {"diff $GAMES/ratio --against t.csv", "rate in ratio's GAME_DERIVED"}};

START_TEST(an_expression_that_crashes_is_named)
{
    write_text("t.csv", "frame,joy,shots,rate\n1,0,0,0\n");
    const char *const err = shell_expect(1, "twin64 %s", divisions[_i].command).err;
    assert_contains(err, divisions[_i].name);
    assert_contains(err, "divides by zero");
}
END_TEST

START_TEST(a_divergence_is_reported_though_a_derived_value_crashes)
{
    const char *const out =
        shell_expect(1, "echo 'left 1' | twin64 diff $GAMES/ratio --script - --json").out;
    assert_contains(out, "\"rate\":\tnull");
}
END_TEST
#endif

START_TEST(a_message_gives_a_terminal_no_control_characters)
{
    write_text("script.txt", "\033[2Jright 5\n");
    const char *const err = shell_expect(2, "twin64 run rooms --script script.txt").err;
    assert_contains(err, "[2Jright");
    assert_lacks(err, "\033");
}
END_TEST

START_TEST(a_verdict_that_cannot_start_replaces_the_last_report)
{
    write_text("report.xml", "passed");
    shell_expect(2, "twin64 verdict rooms --script absent.txt --junit report.xml");
    assert_contains(shell_expect(0, "cat report.xml").out, "errors=\"1\"");
}
END_TEST

START_TEST(a_trace_may_have_a_round_number_as_r_writes_it)
{
    write_text("one.csv", "frame,x\n100000,-20\n");
    write_text("other.csv", "frame,x\n1e+05,-20\n");
    assert_contains(shell_expect(0, "twin64 diff one.csv other.csv").out, "agree on 1 frame");
    write_text("other.csv", "frame,x\n1.0E+05,-20\n");
    assert_contains(shell_expect(2, "twin64 diff one.csv other.csv").err, "not a whole number");
}
END_TEST

START_TEST(closed_streams_do_no_harm)
{
    shell_expect(0, "twin64 fuzz rooms --frames 100 --jobs 1 <&- 2>&-");
    shell_expect(2, "twin64 run rooms --script - <&-");
    shell_expect(2, "twin64 run rooms --trace t.csv >&-");
    shell_expect(1, "grep 'frames on' t.csv");
}
END_TEST

START_TEST(a_name_that_could_be_two_games_is_refused)
{
    shell_expect(0, "for kind in so dat prg lbl dbg; do cp $GAMES/ratio.$kind rooms.$kind; done");
    assert_contains(shell_expect(2, "twin64 diff rooms").err, "name ./rooms or ");
    shell_expect(0, "twin64 diff ./rooms --frames 1 && twin64 list");
    shell_expect(0, "mkdir ./-d && mv rooms.* ./-d && echo 'left 1' >s.txt");
    assert_contains(shell_expect(1, "eval \"$(twin64 diff --script s.txt -- -d/rooms | "
                                    "sed -n 's/^replay: *//p')\"")
                        .out,
                    "diverge at frame 1");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, misuse_gets_status_2_and_its_cause, 0, COUNT_OF(misuses));
    tcase_add_test(tests, an_include_against_the_layers_fails_the_lint);
    tcase_add_test(tests, every_command_has_help_with_examples);
    tcase_add_test(tests, frames_cuts_or_pads_the_input);
    tcase_add_test(tests, a_module_cut_short_is_refused);
    tcase_add_test(tests, a_seed_names_one_run);
    tcase_add_test(tests, a_failed_run_leaves_files_as_they_were);
    tcase_add_loop_test(tests, a_file_that_is_read_unnamed_is_never_overwritten, 0,
                        COUNT_OF(clobbers));
    tcase_add_test(tests, a_game_that_breaks_its_contract_is_told);
    tcase_add_test(tests, any_name_and_any_value_comes_back_whole);
    tcase_add_loop_test(tests, every_format_of_expectations_reads_back, 0, COUNT_OF(formats));
    tcase_add_test(tests, expectations_may_be_a_header_as_people_write_one);
#if defined __x86_64__
    tcase_add_loop_test(tests, an_expression_that_crashes_is_named, 0, COUNT_OF(divisions));
    tcase_add_test(tests, a_divergence_is_reported_though_a_derived_value_crashes);
#endif
    tcase_add_test(tests, a_message_gives_a_terminal_no_control_characters);
    tcase_add_test(tests, a_verdict_that_cannot_start_replaces_the_last_report);
    tcase_add_test(tests, a_trace_may_have_a_round_number_as_r_writes_it);
    tcase_add_test(tests, closed_streams_do_no_harm);
    tcase_add_test(tests, a_name_that_could_be_two_games_is_refused);
    tcase_add_test(tests, a_replay_command_keeps_odd_names_as_text);
}
