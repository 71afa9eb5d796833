/* cc65's library on whichever ROMs twin64 finds, which on a fresh machine are the free ones. */
#include "support/support.h"

START_TEST(conio_drivers_and_files_work)
{
    shell_expect(
        0,
        "cp $SOURCE/tests/target/roms/library.c.in library.c && cl65 -t c64 -o a.prg library.c && "
        "c1541 -format a,1 d64 a.d64 -write "
        "$(cl65 --print-target-path)/c64/drv/joy/c64-stdjoy.joy c64-stdjoy.joy,s");
    assert_contains(shell_expect(0, "twin64 run a.prg --on %s --disk a.d64 --frames 400 --screen",
                                 _i == 0 ? "6502" : "vice")
                        .out,
                    "Key k\nWaiting 0\nDriver 0\nBest 1234\nMissing 1\n---\n");
    assert_contains(shell_expect(0, "c1541 a.d64 -list").out, "1    \"score\"");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, conio_drivers_and_files_work, 0, 2);
}
