/* --json, --junit and --html. */
#include <stdio.h>

#include "base/random.h"
#include "base/text.h"
#include "support/support.h"

#define DIVERGENCE "twin64 diff rooms --prg $GAMES/rooms_wrong_glyph.prg --against 6502 "
#define REPLACEMENT "\xEF\xBF\xBD"

START_TEST(a_page_shows_a_divergence)
{
    shell_expect(1, "here=$PWD; cd $SOURCE; " DIVERGENCE "--html $here/page.html");
    const char *const page = shell_expect(0, "cat page.html").out;
    assert_contains(page, "<title>twin64 diff failed</title>");
    assert_contains(page, "<figcaption>host</figcaption>");
    assert_contains(page, "6502: 1 cell differs, and is marked");
    assert_contains(page, "<h2>The frames before</h2>");
    assert_contains(page, "draw.c:");
    assert_contains(page, "<span class=\"differs\">");
    assert_contains(page, "<pre class=\"command\">twin64 diff rooms --prg ");
    assert_contains(page, "<pre class=\"command\">twin64 play rooms --prg ");
    assert_contains(page, " --against 6502</pre>");
    assert_contains(page, "<h2>The difference, 6 times as large</h2>");
    assert_contains(page, "viewBox=\"0 0 384 272\"");
    assert_contains(page, " 64 45\" ");
    assert_contains(page, "<tr><th>joy</th><td class=\"ours\">right</td>");
    assert_lacks(page, "http:");
    assert_lacks(page, "<script");
}
END_TEST

START_TEST(junit_counts_each_outcome)
{
    const char *out = shell_expect(1, "twin64 check $GAMES/card.so --frames 20 --on host --junit - "
                                      "$SOURCE/tests/analysis/check/failing.json")
                          .out;
    ck_assert(strncmp(out, "<?xml ", 6) == 0);
    assert_contains(out, "tests=\"37\" failures=\"29\" errors=\"0\" skipped=\"8\">");
    assert_contains(out, "<skipped message=");
    out = shell_expect(0, "twin64 verdict rooms --on host --junit -").out;
    assert_contains(out, "tests=\"1\" failures=\"0\"");
    assert_contains(out, "<testcase classname=\"twin64.verdict\" name=\"rooms on host\">");
}
END_TEST

START_TEST(a_users_text_stays_text)
{
    write_text("odd.json", "{\"checks\": [{\"type\": \"verdict\", \"name\": "
                           "\"<b>&'\\\" ]]> \\u001b \xFF \xC3\xA9\"}]}");
    const char *const out = shell_expect(0, "twin64 check rooms --frames 1 odd.json --json "
                                            "--junit out.xml --html out.html")
                                .out;
    assert_contains(out, "<b>&'\\\" ]]> \\u001b " REPLACEMENT " \xC3\xA9");
    for (int file = 0; file < 2; ++file) {
        const char *const text = shell_expect(0, "cat out.%s", file == 0 ? "xml" : "html").out;
        assert_contains(text, "&lt;b&gt;&amp;&#39;&quot; ]]&gt; " REPLACEMENT " " REPLACEMENT
                              " \xC3\xA9");
        assert_lacks(text, "<b>&");
    }
    assert_lacks(shell_expect(0, "twin64 check rooms --frames 1 odd.json").out, "\x1B");
}
END_TEST

START_TEST(so_do_a_files_name_and_its_columns)
{
    write_text("<i>.csv", "frame,<u>\n1,1\n");
    write_text("b.csv", "frame,<u>,<s>\n1,2,3\n");
    const char *const page = shell_expect(1, "twin64 diff b.csv '<i>.csv' --html -").out;
    assert_contains(page, "<tr><th>&lt;u&gt;</th>");
    assert_lacks(page, "<i>");
    assert_lacks(page, "<u>");
    assert_lacks(page, "<s>");
}
END_TEST

/* iconv is the judge of what is UTF-8. */
START_TEST(any_bytes_become_valid_text)
{
    static const uint8_t awkward[] = {0,    1,    '<',  'a',  0x7F, 0x80, 0x90, 0xA0,
                                      0xBF, 0xC0, 0xC2, 0xE0, 0xED, 0xEF, 0xF0, 0xF4};
    struct random random = {6};
    char bytes[50000];
    for (size_t at = 0; at < sizeof bytes; ++at) {
        bytes[at] = (char)awkward[random_below(&random, COUNT_OF(awkward))];
    }
    FILE *const file = fopen("any.txt", "wb");
    text_write(bytes, sizeof bytes, TEXT_MARKUP, file);
    fclose(file);
    shell_expect(
        0,
        "iconv -f UTF-8 -t UTF-16 any.txt >/dev/null && tr -d '\\0\\1<' <any.txt | cmp - any.txt");
}
END_TEST

START_TEST(a_path_that_cannot_be_written_is_refused_first)
{
    const struct shell_result result =
        shell_expect(2, "twin64 diff rooms --html no/such/page.html");
    assert_contains(result.err, "cannot write no/such/page.html");
    ck_assert_str_eq(result.out, "");
    shell_expect(2, "twin64 diff rooms --json --junit -");
    shell_expect(2, "echo keep >raw; twin64 diff rooms --against raw@1000 --html raw");
    ck_assert_str_eq(shell_expect(0, "cat raw; ls").out, "keep\nraw\n");
}
END_TEST

START_TEST(an_old_report_does_not_outlive_an_error)
{
    shell_expect(0, "twin64 diff rooms --against $REFERENCE/rooms-walk.csv --junit out.xml");
    shell_expect(2, "twin64 diff rooms --against absent.csv --junit out.xml");
    assert_contains(shell_expect(0, "cat out.xml").out, "<error message=\"absent.csv: ");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_page_shows_a_divergence);
    tcase_add_test(tests, junit_counts_each_outcome);
    tcase_add_test(tests, a_users_text_stays_text);
    tcase_add_test(tests, so_do_a_files_name_and_its_columns);
    tcase_add_test(tests, any_bytes_become_valid_text);
    tcase_add_test(tests, a_path_that_cannot_be_written_is_refused_first);
    tcase_add_test(tests, an_old_report_does_not_outlive_an_error);
}
