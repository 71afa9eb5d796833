/* check, on the host and the built-in machine. */
#include "analysis/check/card.h"

START_TEST(every_type_passes_and_fails)
{
    assert_grades("6502");
}
END_TEST

START_TEST(the_host_does_not_judge_cycles)
{
    assert_contains(shell_expect(2, CHECK PASSING " --on host").out,
                    "28 passed, 0 failed, 2 not judged\n");
    assert_contains(shell_expect(0, CHECK PASSING).err, "are ignored: \"unknown\"\n");
    assert_contains(shell_expect(1, CHECK FAILING " --on host").out,
                    "0 passed, 29 failed, 8 not judged\n");
    write_text(
        "figures.json",
        "{\"checks\": [{\"type\": \"verdict\"}, {\"type\": \"same\", \"cells\": [24, 0, 24, 39]},"
        "{\"type\": \"text\", \"row\": 24, \"col\": 20, \"text\": \"F-----\"},"
        "{\"type\": \"text\", \"row\": 5, \"col\": 0, \"text\": \"12345\"}]}");
    assert_contains(shell_expect(2, CHECK "figures.json --on host").out,
                    "2 passed, 0 failed, 5 not judged\n");
}
END_TEST

START_TEST(a_red_verdict_fails)
{
    write_text("expect.h", "#define EXPECT_FRAMES 21\n");
    assert_contains(shell_expect(1, CHECK PASSING " --expect expect.h").out,
                    "the verdict is red (2), not green (5)");
}
END_TEST

START_TEST(one_model_is_still_compared_with_the_other)
{
    const char *const out = shell_expect(0, CHECK PASSING " --model ntsc --on 6502").out;
    assert_contains(out, "16 passed, 0 failed, 0 not judged\n");
    assert_lacks(out, "(pal, ");
}
END_TEST

START_TEST(mid_run_shows_the_game_as_it_is)
{
    write_text("mid.json", "{\"MID_RUN\": true, \"checks\": ["
                           "{\"Type\": \"TEXT\", \"row\": \"$0A\", \"col\": 0, \"text\": \"20\"},"
                           "{\"type\": \"text\", \"row\": 24, \"col\": 0, \"text\": \"      \"}]}");
    assert_contains(shell_expect(0, CHECK "mid.json --on host --on 6502").out, "8 passed");
    shell_expect(1, "twin64 check $GAMES/card.so --frames 19 mid.json");
    write_text("none.json",
               "{\"mid_run\": true, \"checks\": [{\"type\": \"meter\", \"row\": 0, \"col\": 0}]}");
    assert_contains(shell_expect(2, CHECK "none.json --on host").err, "could not judge 2 of");
}
END_TEST

/* In this set an A is the left half of a cell, as the card has one at the sprite's right edge. */
START_TEST(a_charset_may_be_a_file)
{
    shell_expect(0, "mkdir in; { head -c 10 /dev/zero; printf '\\360%%.0s' 1 2 3 4 5 6 7 8; "
                    "head -c 2032 /dev/zero; } >in/set.prg");
    const char *const check =
        "{\"mid_run\": true, \"checks\": [{\"type\": \"text\", \"row\": 13, \"col\": 12, "
        "\"dy\": 3, \"text\": \"%s\", \"charset\": \"set.prg\"}]}";
    char text[200];
    snprintf(text, sizeof text, check, "A ");
    write_text("in/checks.json", text);
    shell_expect(0, CHECK "in/checks.json");
    snprintf(text, sizeof text, check, "AB");
    write_text("in/checks.json", text);
    shell_expect(1, CHECK "in/checks.json");
}
END_TEST

START_TEST(a_written_file_passes_and_can_fail)
{
    shell_expect(0, "twin64 expect rooms --frames 330 --format checks --out made.json");
    assert_contains(shell_expect(0, "twin64 check rooms made.json --frames 330 --on 6502").out,
                    " 0 failed, 0 not judged\n");
    shell_expect(0, "twin64 check rooms made.json --frames 330");
    assert_contains(shell_expect(1, "twin64 check rooms made.json --frames 331").out,
                    "what is white is");
}
END_TEST

static const struct {
    const char *check;
    const char *message;
} refusals[] = {
    {"", "bad.json: expected \"checks\""},
    {"{\"type\": \"pixel\", \"x\": 1, \"y\": 1, \"colour\": 0}", "there is no \"verdict\" check"},
    {"{\"type\": \"blob\"}", "bad.json: checks[0]: expected a \"type\""},
    {"{\"type\": \"ink\", \"colors\": [7]}", "checks[0].colors: there is no such key here: did you "
                                             "mean \"colours\"?"},
    {"{\"type\": \"ink\", \"colour\": 7}", "did you mean \"colours\""},
    {"{\"type\": \"ink\", \"mxa\": 7}", "did you mean \"max\""},
    {"{\"type\": \"ink\", \"maximum\": 7}", "did you mean \"max\""},
    {"{\"type\": \"meter\", \"maxWorst\": 7}", "did you mean \"max_worst\""},
    {"{\"type\": \"meter\", \"worst\": 7}", "did you mean \"max_worst\""},
    {"{\"type\": \"verdict\", \"model\": \"pal\"}", "did you mean \"models\""},
    {"{\"type\": \"same\", \"area\": {\"heigth\": 1}}", "area.heigth: there is no such key"},
    {"{\"type\": \"verdict\"}], \"midrun\": [", "did you mean \"mid_run\""},
    {"{\"type\": \"ink\", \"max\": 9, \"MAX\": 7}", "MAX: this key is given twice"},
    {"7", "bad.json: checks[0]: expected a \"type\""},
    {"{\"type\": \"pixel\", \"x\": 1, \"y\": 1}", "checks[0]: \"colour\" is missing"},
    {"{\"type\": \"pixel\", \"x\": 1, \"y\": 1, \"colour\": 16}", "checks[0].colour: expected"},
    {"{\"type\": \"pixel\", \"x\": 1, \"y\": 247, \"colour\": 0}", "outside the ntsc picture"},
    {"{\"type\": \"pixel\", \"vic_x\": 1, \"line\": 15, \"colour\": 0}", "outside the pal picture"},
    {"{\"type\": \"text\", \"row\": 0, \"col\": 43, \"text\": \"AB\"}", "outside"},
    {"{\"type\": \"text\", \"row\": 0, \"col\": 0, \"text\": \"\"}", "checks[0].text: expected"},
    {"{\"type\": \"same\", \"cells\": [5, 0, 4, 9]}", "outside"},
    {"{\"type\": \"same\", \"cells\": [0, 0, 1e10, 9]}", "cells[2]: expected a whole number"},
    {"{\"type\": \"verdict\", \"models\": [\"secam\"]}", "checks[0].models: expected"},
    {"{\"type\": \"meter\", \"row\": 0, \"col\": 0, \"charset\": \"no.bin\"}",
     "charset: ./no.bin"}};

START_TEST(a_bad_file_is_refused)
{
    char text[200];
    snprintf(text, sizeof text, "{\"checks\": [%s]}", refusals[_i].check);
    write_text("bad.json", text);
    assert_contains(shell_expect(2, CHECK "bad.json").err, refusals[_i].message);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_type_passes_and_fails);
    tcase_add_test(tests, the_host_does_not_judge_cycles);
    tcase_add_test(tests, a_red_verdict_fails);
    tcase_add_test(tests, one_model_is_still_compared_with_the_other);
    tcase_add_test(tests, mid_run_shows_the_game_as_it_is);
    tcase_add_test(tests, a_charset_may_be_a_file);
    tcase_add_test(tests, a_written_file_passes_and_can_fail);
    tcase_add_loop_test(tests, a_bad_file_is_refused, 0, COUNT_OF(refusals));
}
