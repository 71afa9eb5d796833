/* The profile of a program that twin64 did not build, with no word of where it waits. */
#include <stdlib.h>

#include "support/support.h"

/* work takes 6 + 2 + 200 * 5 - 1 cycles, and is called in the border, where nothing stalls it. */
static void build(const char *wait)
{
    write_text("wait.s", wait);
    write_text("main.s", " .import __EXEHDR__\n"
                         " .export work\n"
                         " sei\n"
                         "frame:\n"
                         " .include \"wait.s\"\n"
                         " jsr work\n"
                         " jmp frame\n"
                         "work: ldx #200\n"
                         "delay: dex\n"
                         " bne delay\n"
                         " rts\n"
                         "line: lda $D012\n"
                         " sta $FB\n"
                         " lda #0\n"
                         " ldx $FB\n"
                         " stx $FC\n"
                         " sta $FB\n"
                         " cpx #255\n"
                         " sta $FC\n"
                         " tax\n"
                         " rts\n");
    shell_expect(0, "cl65 -t c64 -C c64-asm.cfg -u __EXEHDR__ -Ln a.lbl -o a.prg main.s");
}

static const char *const waits[] = {"poll: lda $D012\n cmp #255\n bne poll\n",
                                    /* This one writes, but leaves memory as it was. */
                                    "ask: jsr line\n bcc ask\n"};

START_TEST(waiting_is_left_out)
{
    build(waits[_i]);
    const char *const json = shell_expect(0, "twin64 profile a.prg --frames 200 --json").out;
    ck_assert_int_ge(json_number(json, "median"), 1007);
    ck_assert_int_le(json_number(json, "median"), 1200);
    const char *const work = strstr(json, "\"work\"");
    ck_assert_ptr_nonnull(work);
    ck_assert_int_eq(json_number(work, "in_worst_frame") % 1007, 0);
    ck_assert_int_gt(json_number(work, "calls"), 190);
}
END_TEST

/* With no optimiser, each turn pushes the line that it has read. */
START_TEST(a_wait_in_c_is_left_out)
{
    write_text("a.c",
               "#include <cbm.h>\n"
               "void wait(unsigned char line) { while (VIC.rasterline < line) {} }\n"
               "void bars(void) { do { ++VIC.bordercolor; } while (VIC.rasterline < 240); }\n"
               "void main(void) { for (;;) { wait(200); bars(); waitvsync(); } }\n");
    shell_expect(0, "cl65 -t c64 -g -Ln a.lbl -o a.prg a.c");
    const char *const json = shell_expect(0, "twin64 profile a.prg --frames 200 --json").out;
    ck_assert_int_ge(json_number(json, "median"), 38 * 63);
    ck_assert_int_le(json_number(json, "median"), 40 * 63 + 1500);
}
END_TEST

/* Its work changes nothing, and lies between two waits in one scan. */
START_TEST(a_short_frame_is_not_taken_for_a_wait)
{
    build("top: lda $D012\n cmp #255\n bne top\n jsr line\n"
          "next: lda $D012\n cmp #255\n beq next\n jmp frame\n");
    shell_expect(0, "sed -i s/'export work'/'export line'/ main.s && "
                    "cl65 -t c64 -C c64-asm.cfg -u __EXEHDR__ -Ln a.lbl -o a.prg main.s");
    const char *const line =
        strstr(shell_expect(0, "twin64 profile a.prg --frames 200 --json").out, "\"line\"");
    ck_assert_ptr_nonnull(line);
    ck_assert_int_gt(json_number(line, "calls"), 190);
}
END_TEST

START_TEST(the_program_is_not_taken_for_the_rom)
{
    build("inc $FB\n");
    const char *const out = shell_expect(0, "twin64 profile a.prg --frames 50").out;
    const char *const rom = strstr(out, "(ROM)");
    ck_assert(rom == NULL || strtod(rom + strlen("(ROM)"), NULL) < 10);
    assert_contains(out, "as start-up");
    assert_lacks(out, "load");
}
END_TEST

START_TEST(a_program_that_never_waits_is_over_any_budget)
{
    build("inc $FB\n");
    assert_contains(shell_expect(1, "twin64 profile a.prg --frames 50 --budget 19000").out,
                    "over the budget");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, waiting_is_left_out, 0, (int)COUNT_OF(waits));
    tcase_add_test(tests, a_wait_in_c_is_left_out);
    tcase_add_test(tests, a_short_frame_is_not_taken_for_a_wait);
    tcase_add_test(tests, the_program_is_not_taken_for_the_rom);
    tcase_add_test(tests, a_program_that_never_waits_is_over_any_budget);
}
