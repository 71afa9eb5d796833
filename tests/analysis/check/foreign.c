/* Screen checks of a program that twin64 did not build. */
#include "support/support.h"

static void build(void)
{
    write_text("a.c", "#include <c64.h>\n#include <conio.h>\n#include <cbm.h>\n"
                      "int main(void) {\n"
                      "  unsigned char scan;\n"
                      "  clrscr(); cputs(\"Starting\");\n"
                      "  for (scan = 0; scan < 100; ++scan) waitvsync();\n"
                      "  cputsxy(0, 0, \"Result 01\"); bordercolor(COLOR_GREEN);\n"
                      "  *(char *)0x02FF = 1;\n"
                      "  for (;;) {}\n}\n");
    shell_expect(0, "cl65 -t c64 -o a.prg a.c");
}

#define TEXT(text) "{\"type\": \"text\", \"row\": 0, \"col\": 0, \"text\": \"" text "\"}"

START_TEST(the_picture_is_taken_after_the_verdict)
{
    build();
    write_text("a.json", "{\"checks\": [{\"type\": \"verdict\"}, " TEXT("RESULT 01") "]}");
    assert_contains(shell_expect(0, "twin64 check a.prg a.json --on 6502 --on vice").out,
                    "8 passed, 0 failed");
    assert_contains(shell_expect(1, "twin64 check a.prg a.json --frames 30").out, "STARTING");
}
END_TEST

START_TEST(a_picture_in_mid_run_needs_its_frame)
{
    build();
    write_text("a.json", "{\"mid_run\": true, \"checks\": [" TEXT("Starting") "]}");
    assert_contains(shell_expect(2, "twin64 check a.prg a.json").err, "--frames");
    shell_expect(0, "twin64 check a.prg a.json --frames 30");
    shell_expect(1, "twin64 check a.prg a.json --frames 200");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_picture_is_taken_after_the_verdict);
    tcase_add_test(tests, a_picture_in_mid_run_needs_its_frame);
}
